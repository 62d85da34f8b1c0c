"""`ingest status`."""

from typing import Annotated, Any

import typer

from ingest.cli.options import SITE_HELP, JsonOption, LocalOption, load
from ingest.cli.output import print_json, say, say_some
from ingest.cli.run import show_verdict
from ingest.core.wording import counted, dollars, roughly, several

CONDITIONS = {
    "waiting": "waiting for a retry",
    "dead": "out of retries",
    "alias": "redirected or duplicate",
    "leaving": "to be removed",
}


def status(
    site: Annotated[
        str | None, typer.Argument(metavar="[SITE]", help=f"{SITE_HELP} By default, all.")
    ] = None,
    local: LocalOption = False,
    as_json: JsonOption = False,
) -> None:
    """Show whether a site is in sync, and its pages, runs and cost."""
    from ingest.app.status import read_statuses
    from ingest.config.environment import Environment

    loaded = load(site, local) if site else None
    env = loaded.env if loaded else Environment.load()
    statuses = read_statuses(loaded, env, local=loaded.local if loaded else local)
    if as_json:
        print_json(statuses[0] if loaded else statuses)
        return
    for one in statuses:
        _show(one)
    if not statuses:
        say(f"No site has been run from this data folder ({env.home}). Start with `ingest run`.")


def _show(status: dict[str, Any]) -> None:
    flag = " (--local)" if status["local"] else ""
    chunks = several(status["chunks"], "chunk")
    show_verdict(status["site"] + flag, status["verdict"], f", {chunks} in {status['index'] or 'no index'}")
    others = {CONDITIONS.get(name, name): n for name, n in status["conditions"].items() if name != "ok"}
    others |= {"to be restructured": status["awaiting_rewrite"], "to be mirrored": status["awaiting_mirror"]}
    rest = f", {counted(others)}" if any(others.values()) else ""
    say(f"  {several(status['indexed'], 'page')} indexed{rest}")
    say(f"  categories  {counted(status['categories'])}")
    # A skipped page or a duplicate stops at an early step too, and that is no unfinished work.
    stopped_early = sum(n for step, n in status["steps"].items() if step != "published")
    if stopped_early > sum(status["conditions"].get(name, 0) for name in ("skipped", "alias")):
        say(f"  by step     {counted(status['steps'])}")
    if count := status["needing_a_look"]:
        retry = f"; the next retry is due at {status['next_retry_at']}" if status["next_retry_at"] else ""
        say(f"  attention   {several(count, 'page')}, which `ingest failed` lists{retry}", colour="yellow")
    say(f"  spent       {dollars(status['cost_usd'])}")
    for line in status["spend"]:
        tokens = f" {line.input_tokens:,} tokens in, {line.output_tokens:,} out," if line.input_tokens else ""
        say(f"              {line.model}: {several(line.calls, 'call')},{tokens} {dollars(line.usd)}")
    say_some("What remains", status["concerns"], colour="yellow")
    runs = [
        f"{run['started_at'] or 'not yet':20}  {run['status']:11}  {dollars(run['cost_usd']):8}  "
        + counted(run["pages"] | {"discovered": 0})
        + (f" ({roughly(run['seconds_left'])})" if run["seconds_left"] else "")
        for run in status["runs"]
    ]
    say_some("Runs", runs)
    say()
