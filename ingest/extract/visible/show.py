"""The one pass over a page, after which its markup is plain HTML that says what is shown."""

from collections.abc import Collection

from lxml.html import HtmlElement

from ingest.extract.visible.cards import join_cards
from ingest.extract.visible.copies import remove_screen_copies, remove_spoken_copies
from ingest.extract.visible.elements import Elements
from ingest.extract.visible.formulas import write_formulas
from ingest.extract.visible.grids import make_tables
from ingest.extract.visible.hidden import remove_never_shown, remove_unopenable
from ingest.extract.visible.marks import attach_marks, write_marks
from ingest.extract.visible.prices import join_cents, write_strikes
from ingest.extract.visible.rendered import apply_rendering
from ingest.extract.visible.tabs import label_panels
from ingest.extract.visible.values import decode_addresses, finish_counters
from ingest.extract.visible.widgets import apply_roles, bind_accordions, make_inline


def show_as_seen(
    root: HtmlElement, keep: Collection[HtmlElement] = (), within: HtmlElement | None = None
) -> None:
    """Changes the tree, so look for a site's selectors first. Their matches, `keep`, stay though hidden.

    With `within`, the rest of the page is left as it was sent.
    """
    page = Elements(root, keep, within)
    remove_never_shown(page)
    decode_addresses(page)
    finish_counters(page)
    write_formulas(page)
    remove_spoken_copies(page)
    label_panels(page)  # first, since a panel with a label can be opened
    remove_unopenable(page)
    remove_screen_copies(page)
    apply_roles(page)
    make_inline(page)
    bind_accordions(page)
    apply_rendering(page)
    join_cents(page)
    write_strikes(page)
    marks = write_marks(page)
    make_tables(page, marks)
    attach_marks(marks)
    join_cards(page)
