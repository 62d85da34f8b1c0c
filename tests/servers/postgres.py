"""A real PostgreSQL with pgvector, started for the test run and thrown away after it."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import pytest

BIN_VARIABLE = "INGEST_TEST_POSTGRES_BIN"
PASSWORD = "loopback-password"


@pytest.fixture(scope="session")
def postgres_url():
    """A superuser's address. Tests that write take `postgres_database` instead."""
    pytest.importorskip("psycopg", reason="the `postgres` extra is not installed")
    programs = next(filter(_has_pgvector, candidates()), None)
    if programs is None:
        pytest.skip(f"no PostgreSQL with pgvector on PATH or in {BIN_VARIABLE}")
    with running(programs) as url:
        yield url


@pytest.fixture
def postgres_database(postgres_url):
    """The address of an empty database, in which pgvector is not yet turned on."""
    import psycopg

    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(postgres_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield f"{postgres_url.rpartition('/')[0]}/{name}"
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def candidates():
    if named := os.environ.get(BIN_VARIABLE):
        return [Path(named)]
    on_path = [Path(found).resolve().parent] if (found := shutil.which("initdb")) else []
    return [*on_path, *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)]  # Debian's place


def _has_pgvector(programs):
    if not all((programs / name).exists() for name in ("initdb", "pg_config")):
        return False
    shared = subprocess.check_output([programs / "pg_config", "--sharedir"], text=True).strip()
    return Path(shared, "extension", "vector.control").exists()


@contextmanager
def running(programs):
    # Not under pytest's own folder, which no other user may enter: PostgreSQL refuses to run as root.
    with tempfile.TemporaryDirectory(prefix="ingest-postgres-") as name:
        folder, port = Path(name), _free_port()
        user = "nobody" if os.geteuid() == 0 else None
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "-D", "data", *arguments]
            done = subprocess.run(command, cwd=folder, user=user, capture_output=True, text=True)
            if done.returncode:
                log = "".join(file.read_text() for file in folder.glob("log"))
                pytest.fail(f"{program} failed: {done.stderr}{log}")

        (folder / "password").write_text(PASSWORD)
        (folder / "password").chmod(0o644)
        # The C locale is the only one that every machine has.
        run("initdb", "-U", "postgres", "-A", "md5", "--pwfile=password", "-E", "UTF8", "--locale=C", "-N")
        settings = f"-F -h 127.0.0.1 -p {port} -c unix_socket_directories= -c max_connections=200"
        run("pg_ctl", "start", "--wait", "-l", "log", "-o", settings)
        try:
            yield f"postgresql://postgres:{PASSWORD}@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "--wait", "-m", "immediate")


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
