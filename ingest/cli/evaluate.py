"""`ingest eval`."""

from pathlib import Path
from typing import Annotated

import typer

from ingest.cli.options import JsonOption, LocalOption, ModeOption, SiteArgument, load
from ingest.cli.output import print_json, say


def evaluate(
    site: SiteArgument,
    questions: Annotated[
        Path,
        typer.Argument(
            metavar="QUESTIONS",
            help="CSV or JSON Lines: question, page (URL or path), and optional evidence.",
        ),
    ],
    k: Annotated[int, typer.Option("-k", min=1, max=1000, metavar="N", help="How many hits to look at.")] = 5,
    mode: ModeOption = None,
    fail_under: Annotated[
        float | None, typer.Option(min=0, max=1, metavar="RATE", help="Exit 1 if the hit rate is lower.")
    ] = None,
    local: LocalOption = False,
    as_json: JsonOption = False,
) -> None:
    """Measure how often the index finds the answer."""
    import asyncio

    from ingest.app import evaluation
    from ingest.app.questions import read_questions
    from ingest.cli.progress import show_warnings

    show_warnings()
    result = asyncio.run(evaluation.evaluate(load(site, local), read_questions(questions), k, mode))
    if as_json:
        print_json(result)
    else:
        for miss in result.misses:
            say(miss.question, bold=True)
            say(f"  lost at {miss.step}, {miss.page}: {miss.reason}")
        found = f"{result.questions - len(result.misses)} of {result.questions} answered in the top {k}"
        say(f"{found}: hit rate {result.hit_rate:.3f}, MRR {result.mrr:.3f}")
    raise typer.Exit(1 if fail_under is not None and result.hit_rate < fail_under else 0)
