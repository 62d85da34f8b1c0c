"""`ingest accept`."""

from typing import TYPE_CHECKING

from ingest.cli.consent import YesOption, require_consent
from ingest.cli.options import JsonOption, LocalOption, SiteArgument, load
from ingest.cli.output import print_json, say
from ingest.cli.run import run_and_report
from ingest.core.wording import several

if TYPE_CHECKING:
    from ingest.app.holds import HeldBack


def accept(
    site: SiteArgument, yes: YesOption = False, local: LocalOption = False, as_json: JsonOption = False
) -> None:
    """Apply the changes that a brake (a safety check) holds. Shows them and asks first."""
    from ingest.app.holds import read_holds
    from ingest.app.runs import Report
    from ingest.app.status import read_statuses

    loaded = load(site, local)
    if not (held := read_holds(loaded)):
        say("No change is held. If a run stopped and asked for --accept, add that flag to it.", err=as_json)
        if as_json:
            (status,) = read_statuses(loaded, loaded.env, local=loaded.local)
            print_json(Report(loaded.config.name, verdict=status["verdict"], concerns=status["concerns"]))
        return
    _show(held, err=as_json)
    require_consent("Go ahead with all of this?", yes=yes)
    run_and_report([site], local, as_json, release=held.up_to)


def _show(held: "HeldBack", *, err: bool) -> None:
    for brake in held.brakes:
        say(f"To {brake.action}: {several(len(brake.pages), 'page')}. {brake.why}", bold=True, err=err)
        for page in brake.pages:
            say(f"  {page.url}  ({page.reason})", err=err)
    if held.drift:
        say("To become the new baseline:", bold=True, err=err)
        for move in held.drift:
            say(f"  {move}", err=err)
