"""How fast `ingest serve` answers a burst of triggers during a run, and whether it loses any.

    python -m benchmarks.triggers [--triggers 200] [--clients 20] [--pages 1000]

The run fetches from a loopback site with no delay, and embeds with the local model, so it takes all the
processor it can get. Nine triggers in ten name a page that no sitemap lists, and the tenth names the site.
Half go to /runs and half to /chat. Each client sends its next as soon as it has an answer.
"""

import argparse
import json
import os
import random
import re
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import quantiles

import httpx

from tests.servers.website import Website

_WORDS = ("valve", "probe", "garden", "frost", "sensor", "battery", "signal", "soil", "water", "rain", "wind")


def article(seed: str) -> str:
    pick = random.Random(seed).choices
    paragraphs = "".join(f"<p>{' '.join(pick(_WORDS, k=60)).capitalize()}.</p>" for _ in range(4))
    return f"<html><head><title>{seed}</title></head><body><main>{paragraphs}</main></body></html>"


def wait_until(condition: Callable[[], object], seconds: float = 1800) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            sys.exit(f"Gave up after {seconds:g} s.")
        time.sleep(0.2)


@contextmanager
def serving(folder: Path, start: str) -> Iterator[tuple[httpx.Client, Callable[[], set[str]]]]:
    """Yields a client, and a function that lists the indexed URLs."""
    (folder / "sites").mkdir()
    site = {"start": start, "fetch": {"batch_size": 8, "delay": 0}, "extract": {"selector": "main"}}
    (folder / "sites" / "bench.yaml").write_text(json.dumps(site))
    token, log, ingest = secrets.token_urlsafe(), folder / "log", [sys.executable, "-m", "ingest"]
    env = os.environ | {"INGEST_HOME": str(folder), "INGEST_WEBHOOK_TOKEN": token, "INGEST_DATABASE_URL": ""}

    def indexed() -> set[str]:
        records = subprocess.check_output([*ingest, "export", "bench"], cwd=folder, env=env)
        return {json.loads(line)["url"] for line in records.splitlines()}

    command = [*ingest, "serve", "--port", "0"]
    with log.open("w") as errors, subprocess.Popen(command, cwd=folder, env=env, stderr=errors) as server:
        try:
            wait_until(lambda: "Serving" in log.read_text() or server.poll() is not None)
            found = re.search(r"Serving .* at (\S+)", log.read_text()) or sys.exit(log.read_text())
            headers = {"Authorization": f"Bearer {token}"}
            with httpx.Client(base_url=found[1], headers=headers, timeout=60, trust_env=False) as client:
                yield client, indexed
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for name, default in (("triggers", 200), ("clients", 20), ("pages", 1000)):
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()

    with (
        Website() as website,
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder), f"{website.url}/sitemap.xml") as (client, indexed),
    ):
        for n in range(options.pages):
            website.publish(f"/listed/{n}", article(f"Listed {n}"))
        urls = {n: f"{website.url}/named/{n}" for n in range(options.triggers) if n % 10}
        for n in urls:
            website.publish(f"/named/{n}", article(f"Named {n}"), listed=False)

        def send(n: int) -> tuple[float, str | None]:
            by_script = ("/runs", {"url": urls[n]} if n in urls else {"site": "bench"})
            by_chat = ("/chat", {"sessionId": f"s{n}", "chatInput": f"please refresh {urls.get(n, 'bench')}"})
            path, body = by_chat if n // 10 % 2 else by_script
            began = time.perf_counter()
            reply = client.post(path, json=body)
            return time.perf_counter() - began, reply.json().get("run_id")

        def report(run_id: str | None) -> dict:
            return client.get(f"/runs/{run_id}").raise_for_status().json()

        def end_of(run_id: str) -> str:
            wait_until(lambda: report(run_id)["status"] not in ("queued", "running"))
            return report(run_id)["status"]

        _, long_run = send(0)
        wait_until(lambda: report(long_run)["pages"]["added"])
        with ThreadPoolExecutor(options.clients) as clients:
            seconds, run_ids = zip(*clients.map(send, range(options.triggers)), strict=True)
        load, during = os.getloadavg()[0], report(long_run)["status"] == "running"
        ends = {run_id: end_of(run_id) for run_id in filter(None, run_ids)}
        present = indexed()

    lost = sum(
        ends.get(run_id) != "ok" or (n in urls and urls[n] not in present) for n, run_id in enumerate(run_ids)
    )
    follow_ups = {run_id for n, run_id in enumerate(run_ids) if n not in urls}
    percentiles = quantiles(seconds, n=100, method="inclusive")
    print(f"{options.triggers} triggers, {options.clients} clients; {os.cpu_count()} cores, load {load:.1f}")
    print(
        f"answers: median {percentiles[49]:.3f} s, p99 {percentiles[98]:.3f} s, slowest {max(seconds):.3f} s"
    )
    print(f"lost: {lost}; follow-up runs of the site: {len(follow_ups)}")
    if not during:
        print("The run ended before the burst did, so the figures flatter. Give more --pages.")
    sys.exit(0 if during and not lost and percentiles[98] < 1 else 1)


if __name__ == "__main__":
    main()
