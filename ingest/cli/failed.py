"""`ingest failed`."""

import textwrap

from ingest.cli.options import JsonOption, LocalOption, SiteArgument, load
from ingest.cli.output import print_json, say
from ingest.cli.status import CONDITIONS
from ingest.core.wording import several


def failed(site: SiteArgument, local: LocalOption = False, as_json: JsonOption = False) -> None:
    """List the pages that failed, are held or need a review."""
    from ingest.app.pages import failed_pages

    pages = failed_pages(load(site, local))
    if as_json:
        print_json(pages)
        return
    for page in pages:
        attempts = f", {several(page.attempts, 'attempt')}" if page.attempts else ""
        due = f", next at {page.next_attempt_at}" if page.next_attempt_at else ""
        state = CONDITIONS.get(page.state, page.state)
        say(f"{page.url}  [{state}, {page.step} step{attempts}{due}]", bold=True)
        say(f"  {page.reason}")
        for refusal in page.refusals:
            say(f"  refused reply of {refusal.model}: {textwrap.shorten(refusal.reply, 200) or '(no text)'}")
        if page.saved_html:
            say(f"  saved response: {page.saved_html}")
    say(
        f"\n{several(len(pages), 'page')}. To try now, run `ingest retry`."
        if pages
        else "No page needs attention."
    )
