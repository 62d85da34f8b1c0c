"""`ingest init`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ingest.cli.options import JsonOption
from ingest.cli.output import print_json, say, say_some
from ingest.core.wording import counted, dollars, several

if TYPE_CHECKING:
    from ingest.onboard.drafting import DraftReport


def init(
    url: Annotated[str, typer.Argument(metavar="URL", help="A site, one of its folders, or a sitemap.")],
    wish: Annotated[
        str, typer.Argument(metavar="[WISH]", help="What to index, in plain words. Needs a model.")
    ] = "",
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE", help="By default sites/HOST.yaml. Never overwritten."),
    ] = None,
    explore: Annotated[
        bool, typer.Option("--explore", help='Have a model look behind tabs and "load more", in Chromium.')
    ] = False,
    max_steps: Annotated[
        int, typer.Option(min=1, max=50, metavar="N", help="The most actions that --explore tries on a page.")
    ] = 8,
    max_tokens: Annotated[
        int, typer.Option(min=1, metavar="N", help="The most model tokens to spend in all.")
    ] = 100_000,
    as_json: JsonOption = False,
) -> None:
    """Draft a site file."""
    import asyncio

    from ingest.cli.progress import start_logging
    from ingest.onboard.draft import path_for
    from ingest.onboard.drafting import DraftRequest, draft_site

    start_logging()
    request = DraftRequest(url, path_for(url, output), wish.strip(), explore, max_steps, max_tokens)
    report = asyncio.run(draft_site(request))
    if as_json:
        print_json(report)
    else:
        _show(report)


def _show(found: "DraftReport") -> None:
    import shlex

    estimate, at_least = found.estimate, "" if found.complete else "at least "
    say(f"Wrote {found.file}", colour="green", bold=True)
    say(f"  pages      {at_least}{estimate.pages:,}: {counted(found.categories)}")
    say(f"  excluded   {found.excluded:,}")
    for key, value in (found.settings.get("extract", {}) | found.settings.get("fetch", {})).items():
        say(f"  {key:11}{_in_words(value)}")
    for name, value in found.field_examples.items():
        say(f"  field      {name}, such as {value}")
    if found.llm_tokens:
        say(f"  drafting   {found.llm_tokens:,} tokens, {dollars(found.cost_usd)}")
    tokens = f", {estimate.llm_tokens:,} model tokens" if estimate.llm_tokens else ""
    time = f"{at_least or 'about '}{_duration(estimate.seconds)}"
    say(
        f"  first run  {time}, {estimate.chunks:,} chunks{tokens}, "
        f"cost {dollars(estimate.cost_usd)} (from {several(found.sampled, 'sampled page')})"
    )
    say(f"The text of {found.sample_url} begins:", bold=True)
    for line in filter(None, found.sample_text.splitlines()):
        say(f"  | {line}")
    say_some("Notes", found.notes, most=len(found.notes), colour="yellow")
    say(f"Next: ingest run {shlex.quote(found.file)}")


def _in_words(setting: object) -> str:
    if isinstance(setting, dict):
        return " ".join(f"{key} {value}" for key, value in setting.items())
    return ", ".join(map(_in_words, setting)) if isinstance(setting, list) else str(setting)


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"
