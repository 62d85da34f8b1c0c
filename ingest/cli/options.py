"""Arguments and options that several commands take."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from ingest.config.site import Site


class Mode(StrEnum):
    DENSE = "dense"
    HYBRID = "hybrid"


SITE_HELP = "A site file, the name of one in sites/, or a URL."
SiteArgument = Annotated[str, typer.Argument(metavar="SITE", help=SITE_HELP)]
LocalOption = Annotated[
    bool,
    typer.Option("--local", help="Embed, index and mirror on this machine, with no LLM. Needs no keys."),
]
WorkerOption = Annotated[
    bool,
    typer.Option("--worker", help="With INGEST_DATABASE_URL, also act as a worker, so none has to run."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
ModeOption = Annotated[
    Mode | None, typer.Option(metavar="MODE", help="dense or hybrid. Default: hybrid if the store has it.")
]


def load(site: str, local: bool) -> "Site":
    from ingest.config.load import load_site

    return load_site(site, local=local)
