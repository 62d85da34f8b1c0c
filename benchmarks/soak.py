"""Kills runs at random moments while the site changes, and compares the end with a run from scratch."""

import argparse
import itertools
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.world import World, article


def change_site(world, pick, pages, night):
    for number in pick.sample(range(pages), 3):
        if pick.random() < 0.2:
            world.site.withdraw(f"/p{number}")
        else:
            world.site.publish(f"/p{number}", article(number, f"v{night}"), lastmod=f"{2030 + night}-01-01")


def run_and_kill(world, pick):
    """Once a random call to a random service has been applied. Returns where, or None if it never came."""
    services = {"site": world.site, "gemini": world.gemini, "pinecone": world.pinecone, "drive": world.drive}
    name, nth, delay = pick.choice(list(services)), pick.randrange(6), pick.choice([0, 0, pick.random() / 20])
    calls, process = itertools.count(), world.start_command("run", "acme", "--accept")

    def kill(call):
        if next(calls) == nth:
            time.sleep(delay)
            process.kill()

    services[name].override = kill
    output = process.communicate()
    services[name].override = None
    if process.returncode == -signal.SIGKILL:
        return name
    if process.returncode not in (0, 1):
        sys.exit(f"A run ended with {process.returncode}: {output}")
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--pages", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    pick, kills = random.Random(arguments.seed), Counter()

    with tempfile.TemporaryDirectory() as folder, World(Path(folder, "killed")) as world:
        world.fill(arguments.pages)
        for night in itertools.count():
            if kills.total() == arguments.kills:
                break
            change_site(world, pick, arguments.pages, night)
            kills.update(filter(None, [run_and_kill(world, pick)]))
        prompts = list(world.gemini.prompts)
        last = world.run(None, accept=True)
        with world.state() as state:
            dead = state.site(1).stats.pages_by("condition").get("dead", 0)
        if dead:  # killed four times in a row while under way, as a page that crashes the process would be
            world.run(None, retry="all", accept=True)
        with World(Path(folder, "scratch"), world.site) as scratch:
            scratch.run()
            same = (world.records(), world.drive.texts()) == (scratch.records(), scratch.drive.texts())
        print(f"{kills.total()} kills in {night} runs: {dict(kills)}")
        print(f"The run after them: {last.headline()}; {dead} dead letters needed `ingest retry`")
        print(f"{len(prompts) - len(set(prompts))} of {len(prompts)} model calls were paid twice")
        print(f"{len(world.records())} records and {len(world.drive.texts())} files; as if fresh: {same}")
        sys.exit(not same or bool(world.verify().differences))


if __name__ == "__main__":
    main()
