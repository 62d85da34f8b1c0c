"""Real `ingest worker` processes on a throw-away PostgreSQL, with every service on loopback.

python -m benchmarks.workers scale   four workers against one, with slow services
python -m benchmarks.workers drain   a long backlog, with one worker killed on the way
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from benchmarks.generated_site import GeneratedSite
from tests.servers import postgres
from tests.servers.openai import OpenAiServer
from tests.servers.pinecone import PineconeServer


class Cluster(ExitStack):
    def __init__(self, pages, *, rewrite):
        super().__init__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        programs = next((found for found in postgres.candidates() if (found / "initdb").exists()), None)
        url = self.enter_context(postgres.running(programs or sys.exit("PostgreSQL is not on PATH.")))
        self.site, self.models, self.index = (
            self.enter_context(server) for server in (GeneratedSite(pages), OpenAiServer(), PineconeServer())
        )
        self.env = os.environ | {
            "INGEST_HOME": str(self.folder),
            "INGEST_DATABASE_URL": url,
            "OPENAI_API_KEY": self.models.KEY,
            "PINECONE_API_KEY": self.index.KEY,
        }
        openai = {"provider": "openai", "base_url": f"{self.models.url}/v1"}
        settings = {
            "start": self.site.sitemaps(),
            "fetch": {"delay": 0, "batch_size": 32},
            "extract": {"selector": "#content"},
            "restructure": openai | {"model": "writer"} if rewrite else "none",
            "embed": openai | {"model": "embedder", "dimensions": 128},
            "store": {"provider": "pinecone", "index": "bench", "base_url": self.index.url},
            "mirror": "none",
        }
        (self.folder / "bench.yaml").write_text(json.dumps(settings))

    def start(self, *arguments, **pipes):
        command = [sys.executable, "-m", "ingest", *arguments]
        process = self.enter_context(subprocess.Popen(command, cwd=self.folder, env=self.env, **pipes))
        self.callback(process.kill)
        return process

    def start_workers(self, count):
        logs = [self.folder / f"worker{number}.log" for number in range(count)]
        workers = [self.start("worker", stderr=self.enter_context(log.open("w"))) for log in logs]
        while not all(log.stat().st_size for log in logs):
            time.sleep(0.1)
        return workers

    def start_run(self):
        return self.start("run", "bench.yaml", "--json", stdout=subprocess.PIPE)


def scale(arguments):
    def slowly(call):
        time.sleep(arguments.model_latency if "chat" in call.path else arguments.latency)

    rates = {}
    for count in (1, arguments.workers):
        with Cluster(arguments.pages, rewrite=True) as cluster:
            for server in (cluster.site, cluster.models, cluster.index):
                server.intercept = slowly
            cluster.start_workers(count)
            report = json.loads(cluster.start_run().communicate()[0])
        assert report["pages"]["added"] == arguments.pages, report
        rates[count] = arguments.pages / report["seconds"]
        print(f"{count} worker(s): {report['seconds']:.1f} s, {rates[count]:.2f} pages a second; {load()}")
    print(f"Speed-up: {rates[arguments.workers] / rates[1]:.2f}x")


def drain(arguments):
    pages = arguments.pages
    with Cluster(pages, rewrite=False) as cluster:
        workers = cluster.start_workers(arguments.workers)
        run = cluster.start_run()
        while len(cluster.site.visits) < pages // 4 and run.poll() is None:
            time.sleep(0.1)
        workers[0].kill()
        print(f"Killed a worker after {len(cluster.site.visits):,} pages; {load()}", flush=True)
        report = json.loads(run.communicate()[0])
        records = Counter(metadata["url"] for metadata in cluster.index.metadata())
        lost = sum(f"{cluster.site.url}/page/{number}" not in records for number in range(pages))
        duplicated = records.total() - len(records)  # each page makes one chunk
        print(f"{report['pages']['added']:,} added in {report['seconds']:.0f} s; {load()}")
        print(f"Lost: {lost}. Duplicated: {duplicated}. Failed: {report['pages']['failed']}.", flush=True)
        verified = cluster.start("verify", "bench.yaml").wait() == 0
    ours, theirs = resource.getrusage(resource.RUSAGE_CHILDREN), resource.getrusage(resource.RUSAGE_SELF)
    print(f"Fetched twice: {cluster.site.visits.total() - pages}.", end=" ")
    print(f"Embedded twice: {len(cluster.models.embedded) - pages}.")
    print(f"CPU a page: {cpu_ms(ours) / pages:.1f} ms in ingest, PostgreSQL apart,", end=" ")
    print(f"and {cpu_ms(theirs) / pages:.1f} ms in the stand-in services.")
    if lost or duplicated or not verified or report["pages"]["added"] != pages:
        sys.exit("The index does not match the site.")


def cpu_ms(usage):
    return 1000 * (usage.ru_utime + usage.ru_stime)


def load():
    return f"load {' '.join(f'{average:.1f}' for average in os.getloadavg())} on {os.cpu_count()} cores"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(required=True)
    scaling, draining = commands.add_parser("scale"), commands.add_parser("drain")
    for command, measure, pages, workers in ((scaling, scale, 960, 4), (draining, drain, 80_000, 3)):
        command.set_defaults(measure=measure)
        command.add_argument("--pages", type=int, default=pages)
        command.add_argument("--workers", type=int, default=workers)
    scaling.add_argument("--latency", type=float, default=0.2, help="seconds, of site, embedder and index")
    scaling.add_argument("--model-latency", type=float, default=2.0, help="seconds, of a rewrite")
    arguments = parser.parse_args()
    arguments.measure(arguments)


if __name__ == "__main__":
    main()
