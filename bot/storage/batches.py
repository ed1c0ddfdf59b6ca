"""Runs a commit's statements, each for many rows at once."""

import sqlite3
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from sqlalchemy import Delete, Dialect, Insert, Update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.sql.compiler import SQLCompiler

Statement = Insert | Update | Delete
Row = dict[str, Any]
Batch = tuple[Statement, list[Row]]


async def run_batches(connection: AsyncConnection, batches: Iterable[Batch]) -> None:
    if connection.dialect.name != "sqlite":
        for statement, rows in batches:
            await connection.execute(statement, rows)
        return
    # SQLAlchemy makes three trips to aiosqlite's thread for a statement. Making one halves the time of a commit.
    driver: Any = (await connection.get_raw_connection()).driver_connection
    for statement, rows in batches:
        sql, parameters = _compiled(statement, tuple(rows[0]), connection.dialect)
        try:
            await driver.executemany(sql, [parameters(row) for row in rows])
        except sqlite3.IntegrityError as error:
            raise IntegrityError(sql, None, error) from error


@lru_cache
def _compiled(statement: Statement, keys: tuple[str, ...], dialect: Dialect) -> tuple[str, Callable[[Row], list[Any]]]:
    """The SQL, and a function that puts a row's values in its order and in the driver's types."""
    compiled = statement.compile(dialect=dialect, column_keys=list(keys))
    assert isinstance(compiled, SQLCompiler)
    binds = [(name, compiled.binds[name]) for name in compiled.positiontup or ()]
    slots = [(name, bind.value, bind.type.bind_processor(dialect)) for name, bind in binds]

    def parameters(row: Row) -> list[Any]:
        return [convert(row.get(name, fixed)) if convert else row.get(name, fixed) for name, fixed, convert in slots]

    return compiled.string, parameters
