"""The engines. Each loads CSV files into tables and saves a query's result, as the manual tells its users to."""

import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import duckdb
import pytest
from pyspark.sql import SparkSession

Columns = dict[str, str]
"""Each column's name, and its type in words that all engines know."""


SINGLE_QUOTE = "'"


def quoted(name: str, quote: str = '"') -> str:
    return quote + name.replace(quote, quote * 2) + quote


def definitions(columns: Columns) -> str:
    return ", ".join(f"{quoted(name)} {kind}" for name, kind in columns.items())


class DuckDb:
    dialect = "duckdb"

    def __init__(self) -> None:
        self.connection = duckdb.connect()

    def load(self, table: str, columns: Columns, data: Path) -> None:
        self.connection.execute(f"CREATE OR REPLACE TABLE {quoted(table)} ({definitions(columns)})")
        self.connection.execute(f"COPY {quoted(table)} FROM {quoted(str(data), SINGLE_QUOTE)} (HEADER)")

    def nest(self, table: str, view: str, column: str) -> None:
        """Makes a view whose one column holds each row of the table as a struct."""
        self.connection.execute(f"CREATE VIEW {view} AS SELECT {table} AS {column} FROM {table}")

    def save(self, query: str, result: Path) -> None:
        self.connection.execute(f"COPY ({query}) TO '{result}' (HEADER)")


class Postgres:
    dialect = "postgres"

    def __init__(self, port: int) -> None:
        self.psql = ["psql", "-X", "-q", "-v", "ON_ERROR_STOP=1", "-h", "127.0.0.1", "-p", str(port), "-U", "postgres"]

    def run(self, *arguments: str, given: bytes = b"") -> bytes:
        environment = os.environ | {"PGCLIENTENCODING": "UTF8"}
        command = [*self.psql, *arguments]
        return subprocess.run(command, input=given, env=environment, stdout=subprocess.PIPE, check=True).stdout

    def load(self, table: str, columns: Columns, data: Path) -> None:
        self.run("-c", f"DROP TABLE IF EXISTS {quoted(table)}; CREATE TABLE {quoted(table)} ({definitions(columns)})")
        self.run("-c", f"COPY {quoted(table)} FROM STDIN (FORMAT csv, HEADER)", given=data.read_bytes())

    def nest(self, table: str, view: str, column: str) -> None:
        self.run("-c", f"CREATE VIEW {view} AS SELECT {table} AS {column} FROM {table}")

    def save(self, query: str, result: Path) -> None:
        result.write_bytes(self.run("--csv", "-f", "-", given=query.encode()))


class Spark:
    dialect = "spark"

    def __init__(self, session: SparkSession) -> None:
        self.session = session

    def load(self, table: str, columns: Columns, data: Path) -> None:
        types = {"TEXT": "STRING", "DOUBLE PRECISION": "DOUBLE"}
        schema = ", ".join(f"{quoted(name, '`')} {types.get(kind, kind)}" for name, kind in columns.items())
        frame = self.session.read.csv(str(data), schema=schema, header=True, escape='"', multiLine=True)
        frame.createOrReplaceTempView(quoted(table, "`"))

    def nest(self, table: str, view: str, column: str) -> None:
        self.session.sql(f"SELECT struct(*) AS {column} FROM {table}").createOrReplaceTempView(view)

    def save(self, query: str, result: Path) -> None:
        self.session.sql(query).write.csv(str(result), header=True, escape='"')


Engine = DuckDb | Postgres | Spark


def start_postgres() -> Iterator[Postgres]:
    programs = max(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda path: int(path.parent.name))
    # The server refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def control(program: str, *arguments: str) -> None:
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, stdout=subprocess.DEVNULL, check=True)

        control("initdb", "-U", "postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        control("pg_ctl", "start", "-w", "-l", f"{folder}/log", "-o", f"-h 127.0.0.1 -p {port} -k {folder}")
        try:
            yield Postgres(port)
        finally:
            control("pg_ctl", "stop", "-w", "-m", "immediate")


def start_spark(folder: Path) -> Iterator[Spark]:
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.sql.shuffle.partitions": "2",
        "spark.sql.warehouse.dir": str(folder),
    }
    session = SparkSession.builder.master("local[2]").config(map=settings).getOrCreate()
    yield Spark(session)
    session.stop()


@pytest.fixture(scope="session", params=["duckdb", "postgres", "spark"])
def engine(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Engine]:
    if request.param == "duckdb":
        yield DuckDb()
    elif request.param == "postgres":
        yield from start_postgres()
    else:
        yield from start_spark(tmp_path_factory.mktemp("spark"))
