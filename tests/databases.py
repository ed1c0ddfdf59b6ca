"""Fixtures for an empty database of each kind. `database_url` runs a test once on SQLite and once on PostgreSQL."""

import asyncio
import os
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from sqlalchemy import make_url

SERVER_VARIABLE = "NOTCHKEEPER_TEST_POSTGRES"


def on_server(statement):
    """Runs a statement on the test server, on a thread of its own so that an async test may call it too."""
    import asyncpg

    async def run():
        url = make_url(os.environ[SERVER_VARIABLE]).set(drivername="postgresql")
        connection = await asyncpg.connect(url.render_as_string(hide_password=False))
        try:
            await connection.execute(statement)
        finally:
            await connection.close()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, run()).result()


@contextmanager
def empty_postgres():
    # A whole database, as advisory locks are shared within one.
    name = f"notchkeeper_test_{uuid.uuid4().hex}"
    on_server(f"CREATE DATABASE {name}")
    try:
        yield make_url(os.environ[SERVER_VARIABLE]).set(database=name).render_as_string(hide_password=False)
    finally:
        on_server(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'test.db'}"


@pytest.fixture
def postgres_url():
    if not os.environ.get(SERVER_VARIABLE):
        pytest.skip(f"needs PostgreSQL: set {SERVER_VARIABLE} to the URL of a user who may create databases")
    with empty_postgres() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")
