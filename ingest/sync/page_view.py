"""One page after each step, read from the state."""

from dataclasses import dataclass

from ingest.core.text import Extracted
from ingest.state.outputs import Outputs
from ingest.state.page import Page
from ingest.sync.edition import Edition


@dataclass(frozen=True, slots=True)
class PageView:
    page: Page
    extracted: Extracted | None
    """Of the last good response. For a held page, that is newer than the edition."""
    edition: Edition | None


def view_page(outputs: Outputs, page: Page) -> PageView:
    return PageView(page, outputs.load(Extracted, page.extraction), outputs.load(Edition, page.edition))
