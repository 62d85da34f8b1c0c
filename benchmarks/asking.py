"""How fast a running server answers `POST /search` from the local index of the Python manual.

    python -m benchmarks.asking [--data FOLDER] [--manual /usr/share/doc/python3.11/html] [--rounds 10]

The manual is Debian's python3.11-doc, served on loopback. Indexing it takes many minutes, so `--data` keeps
the index in a folder and uses it again. One client asks in turn, after one round that warms the server up.
"""

import argparse
import json
import os
import re
import secrets
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median, quantiles

import httpx

from benchmarks.triggers import wait_until
from tests.servers.website import Website

TARGET_MS = 100
INGEST = [sys.executable, "-m", "ingest"]
QUESTIONS = (
    "How do I read a file line by line?",
    "What is the difference between a list and a tuple?",
    "How can I run several coroutines at the same time and wait for all of them?",
    "sort a dictionary by value",
    "Which exception is raised when a key is not in a mapping?",
    "How do I parse a date with a time zone from a string?",
    "functools.lru_cache maxsize",
    "What does the -E option of the interpreter do?",
    "Is it safe to share a connection to SQLite between threads?",
    "How do I create a virtual environment and install a package into it?",
    "What was removed from the standard library in Python 3.11?",
    "When is the reference count of an object that is returned by a C function increased?",
)


def index(manual: Path, data: Path, env: dict[str, str]) -> None:
    pages = [page for page in sorted(manual.rglob("*.html")) if not page.name.startswith("genindex")]
    if not pages:
        sys.exit(f"No pages in {manual}. Run: apt-get install python3.11-doc")
    with Website() as website:
        for page in pages:
            website.publish(f"/{page.relative_to(manual).as_posix()}", page.read_text("utf-8"))
        site = {"start": f"{website.url}/sitemap.xml", "fetch": {"batch_size": 8, "delay": 0}}
        (data / "sites").mkdir(parents=True, exist_ok=True)
        (data / "sites" / "python.yaml").write_text(json.dumps(site | {"mirror": "none"}))
        if subprocess.run([*INGEST, "run", "python"], cwd=data, env=env).returncode > 1:
            sys.exit(f"The run did not finish. Empty {data} before the next try.")


def chunks_in(data: Path) -> int:
    for file in data.glob("sites/python/index-*.sqlite"):
        with closing(sqlite3.connect(file)) as connection:
            return connection.execute("SELECT count(*) FROM records").fetchone()[0]
    return 0


@contextmanager
def serving(data: Path, env: dict[str, str]) -> Iterator[httpx.Client]:
    log, command = data / "server.log", [*INGEST, "serve", "--port", "0"]
    with log.open("w") as errors, subprocess.Popen(command, cwd=data, env=env, stderr=errors) as server:
        try:
            wait_until(lambda: "Serving" in log.read_text() or server.poll() is not None)
            found = re.search(r"Serving .* at (\S+)", log.read_text()) or sys.exit(log.read_text())
            headers = {"Authorization": f"Bearer {env['INGEST_WEBHOOK_TOKEN']}"}
            with httpx.Client(base_url=found[1], headers=headers, timeout=300, trust_env=False) as client:
                yield client
        finally:
            server.terminate()


def milliseconds(client: httpx.Client, question: str) -> float:
    began = time.perf_counter()
    reply = client.post("/search", json={"site": "python", "question": question})
    took = time.perf_counter() - began
    if reply.status_code != 200 or not reply.json():
        sys.exit(f"No hits for {question!r}: {reply.text}")
    return took * 1000


def main(options: argparse.Namespace, data: Path) -> None:
    own = {"INGEST_HOME": str(data), "INGEST_WEBHOOK_TOKEN": secrets.token_urlsafe()}
    env = os.environ | own | {"INGEST_DATABASE_URL": ""}
    if not chunks_in(data):
        index(options.manual, data, env)
    with serving(data, env) as client:
        first, *_ = [milliseconds(client, question) for question in QUESTIONS]
        warm = [milliseconds(client, question) for question in QUESTIONS * options.rounds]
    slow = quantiles(warm, n=20, method="inclusive")[-1]
    print(f"{chunks_in(data):,} chunks; {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    print(f"first question: {first:,.0f} ms")
    print(f"{len(warm)} warm questions: median {median(warm):.0f} ms, 95th percentile {slow:.0f} ms")
    sys.exit(0 if median(warm) < TARGET_MS else 1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, help="a data folder to fill, or one that was filled before")
    parser.add_argument("--manual", type=Path, default=Path("/usr/share/doc/python3.11/html"))
    parser.add_argument("--rounds", type=int, default=10)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(arguments, (arguments.data or Path(scratch)).absolute())
