"""CPU, memory and wall time, beside the peers. Every service is on loopback."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.generated_site import GeneratedSite
from benchmarks.speed.crowds import failing_pages, many_sites
from benchmarks.speed.measure import measure
from benchmarks.speed.rig import Rig
from tests.servers.website import Website

PEERS = Path(__file__).parent / "peers"
ROOT = Path(__file__).resolve().parents[2]
LATENCY = 0.2


def serve_manual(folder):
    site = Website()
    for file in sorted(folder.rglob("*.html")):
        site.publish(f"/{file.relative_to(folder)}", file.read_bytes())
    if not site.pages:
        sys.exit(f"{folder} has no pages. Install Debian's python3.11-doc, or name a copy with --manual.")
    return site


def ours(site, embedder="openai"):
    with Rig(site, f"{site.url}/sitemap.xml", "div.body", embedder=embedder) as rig:
        return [rig.run()[0] for _ in ("cold", "unchanged")]


def theirs(site, python, script):
    with tempfile.TemporaryDirectory() as folder:
        return [measure([python, script, f"{site.url}/sitemap.xml", folder]) for _ in ("cold", "unchanged")]


def against_peers(arguments):
    """A shared machine's speed wanders, so we and the fastest peer take turns, and the medians count."""
    with serve_manual(arguments.manual) as site:
        tools = {"ingest": partial(ours, site), "ingest, Gemini SDK": partial(ours, site, "gemini")}
        scripts = sorted(PEERS.glob("with_*.py")) if arguments.peers else []
        peers = {s.stem.removeprefix("with_"): partial(theirs, site, arguments.peers, s) for s in scripts}
        tools |= peers
        rounds = {name: [tool()] for name, tool in tools.items()}
        fastest = min(peers, key=lambda name: rounds[name][0][0].cpu, default=None)
        for name in list(filter(None, ["ingest", fastest])) * (arguments.rounds - 1):
            rounds[name].append(tools[name]())

    print(f"| {len(site.pages)} pages | Cold, CPU s | Unchanged, CPU s | Peak MB | Each cold run |")
    cpu = {name: [median(runs[n].cpu for runs in every) for n in (0, 1)] for name, every in rounds.items()}
    for name, every in rounds.items():
        peak, each = (
            max(cold.megabytes for cold, _ in every),
            ", ".join(f"{cold.cpu:.1f}" for cold, _ in every),
        )
        print(f"| {name} | {cpu[name][0]:.1f} | {cpu[name][1]:.2f} | {peak:.0f} | {each} |")
    for number, kind in enumerate(("Cold", "Unchanged") if peers else ()):
        ratio = min(cpu[name][number] for name in peers) / cpu["ingest"][number]
        print(f"{kind}: {ratio:.1f}x less CPU than the fastest peer")


def with_no_keys(arguments):
    """The local model and the local index, against an earlier commit's code on today's libraries."""
    seconds = {}
    with serve_manual(arguments.manual) as site, tempfile.TemporaryDirectory() as scratch:
        earlier = Path(scratch, "code")
        earlier.mkdir()
        archive = subprocess.check_output(["git", "archive", arguments.against, "ingest"], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=earlier, check=True)
        settings = {"start": f"{site.url}/sitemap.xml", "fetch": {"delay": 0, "batch_size": 16}}
        Path(scratch, "manual.yaml").write_text(json.dumps(settings))
        for name, code in (("now", ROOT), (arguments.against, earlier)):
            env = os.environ | {"PYTHONPATH": str(code), "INGEST_HOME": str(Path(scratch, name))}
            command = [sys.executable, "-m", "ingest", "run", "manual.yaml", "--json"]
            usage = measure(command, cwd=scratch, env=env)
            seconds[name], chunks = usage.wall, json.loads(usage.output)["chunks"]["embedded"]
            took = f"{usage.wall:.0f} s, {usage.cpu:.0f} CPU s, {usage.megabytes:.0f} MB"
            print(f"{name}: {took}, {chunks:,} chunks", flush=True)
    print(f"With no keys: {seconds['now'] / seconds[arguments.against]:.2f} of the wall time")


def at_scale(arguments):
    colds = []
    for pages in (arguments.pages // 10, arguments.pages):
        with GeneratedSite(pages) as site, Rig(site, site.sitemaps(), "#content") as rig:
            (cold, report), (unchanged, _) = rig.run(), rig.run()
        assert report["pages"]["added"] == pages, report["pages"]
        colds.append(cold)
        print(
            f"{pages:,} pages: {cold.wall:.0f} s, {cold.cpu:.0f} CPU s, {cold.megabytes:.0f} MB; "
            f"unchanged {unchanged.cpu:.1f} CPU s, {unchanged.megabytes:.0f} MB",
            flush=True,
        )
    small, large = colds
    time_ratio, memory_ratio = large.wall / small.wall, large.megabytes / small.megabytes
    print(f"Ten times the pages: {time_ratio:.1f}x the time, {memory_ratio:.2f}x the memory")


def with_latency(arguments):
    """A stage with n requests in flight cannot take less than pages / n times the latency."""
    pages = 1200
    for slowest, fetches, rewrites in (("fetching", 4, 8), ("the model", 16, 4)):
        with GeneratedSite(pages) as site, Rig(site, site.sitemaps(), "#content") as rig:
            model = {"provider": "openai", "model": "writer", "base_url": f"{rig.models.url}/v1"}
            rig.settings["fetch"]["batch_size"] = fetches
            rig.settings["restructure"] = model | {"concurrency": rewrites}
            for server in (site, rig.models, rig.index):
                server.intercept = lambda call: time.sleep(LATENCY)
            usage, report = rig.run()
        assert report["llm"]["calls"] == pages, report["llm"]
        limit = pages / min(fetches, rewrites) * LATENCY
        print(f"Bound by {slowest}: {usage.wall:.1f} s against {limit:.0f} s, {usage.wall / limit:.2f}x")


def start_up(arguments):
    wall = min(measure([Path(sys.executable).with_name("ingest"), "--help"]).wall for _ in range(5))
    print(f"ingest --help: {wall:.2f} s")


def main():
    parts = {
        "peers": against_peers,
        "no-keys": with_no_keys,
        "failures": failing_pages,
        "sites": many_sites,
        "scale": at_scale,
        "latency": with_latency,
        "help": start_up,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)}; by default all")
    parser.add_argument("--peers", type=Path, help="a Python that has peers.txt installed")
    parser.add_argument("--manual", type=Path, default=Path("/usr/share/doc/python3.11/html"))
    parser.add_argument("--rounds", type=int, default=3, help="for `peers`")
    parser.add_argument("--pages", type=int, default=100_000, help="for `scale`")
    parser.add_argument("--site-size", type=int, default=50_000, help="for `failures`")
    parser.add_argument("--against", default="39c8175", help="for `no-keys`: a commit of this repository")
    arguments = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for name in arguments.parts or parts:
        parts[name](arguments)
        print(f"(load average {os.getloadavg()[0]:.1f})\n", flush=True)


main()
