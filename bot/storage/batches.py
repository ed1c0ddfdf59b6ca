"""Runs the statements that commands wait for, in few trips to the database.

SQLAlchemy makes three or four trips to aiosqlite's thread for a statement. Here a read makes one, and so does
a whole transaction.
"""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from sqlalchemy import Delete, Dialect, Insert, Select, Update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.sql.compiler import SQLCompiler

from bot.storage.pacing import paced

Statement = Insert | Update | Delete
Query: TypeAlias = "Select[*tuple[Any, ...]]"
Row = dict[str, Any]
Batch = tuple[Statement, list[Row]]


def commit_batches(connection: sqlite3.Connection, batches: Iterable[Batch], dialect: Dialect) -> None:
    """A whole transaction, for one trip to the thread that owns the connection."""
    connection.execute("BEGIN IMMEDIATE")
    try:
        with connection:  # It commits, or else rolls back.
            for statement, rows in batches:
                sql, parameters = _compiled(statement, tuple(rows[0]), dialect)
                connection.executemany(sql, map(parameters, rows))
    except sqlite3.IntegrityError as error:
        raise IntegrityError(None, None, error) from error


async def fetch(connection: AsyncConnection, query: Query, row: Row) -> Sequence[Sequence[Any]]:
    """The query must be a constant, with `row` for its parameters."""
    if connection.dialect.name != "sqlite":
        return (await connection.execute(query, row)).all()
    sql, parameters = _compiled(query, tuple(row), connection.dialect)
    found: list[Sequence[Any]] = await (await driver_of(connection)).execute_fetchall(sql, parameters(row))
    readers = _readers(query, connection.dialect)
    async for at in paced(range(len(found))):  # In place, so that a large campaign's text is freed a row at a time.
        found[at] = [read(value) if read else value for read, value in zip(readers, found[at], strict=True)]
    return found


async def driver_of(connection: AsyncConnection) -> Any:
    return (await connection.get_raw_connection()).driver_connection


@lru_cache
def _readers(query: Query, dialect: Dialect) -> list[Callable[[Any], Any] | None]:
    return [column.type.result_processor(dialect, None) for column in query.selected_columns]


@lru_cache
def _compiled(
    statement: "Statement | Query", keys: tuple[str, ...], dialect: Dialect
) -> tuple[str, Callable[[Row], list[Any]]]:
    """The SQL, and a function that puts a row's values in its order and in the driver's types."""
    compiled = statement.compile(dialect=dialect, column_keys=list(keys))
    assert isinstance(compiled, SQLCompiler)
    binds = [(name, compiled.binds[name]) for name in compiled.positiontup or ()]
    slots = [(name, bind.value, bind.type.bind_processor(dialect)) for name, bind in binds]

    def parameters(row: Row) -> list[Any]:
        return [convert(row.get(name, fixed)) if convert else row.get(name, fixed) for name, fixed, convert in slots]

    return compiled.string, parameters
