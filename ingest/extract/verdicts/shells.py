"""A page that has its menu and its footer, and waits for a script to bring the rest."""

from itertools import dropwhile

from lxml.html import HtmlElement

from ingest.core.text import Verdict
from ingest.extract.dom import contains, text_of
from ingest.extract.verdicts.contents import Contents, size_of
from ingest.extract.verdicts.notices import COPYRIGHT, says_to_wait

SHELL = Verdict(
    "script_shell",
    "The page has no text until its JavaScript runs. Set `fetch.via` to browser or crawl4ai, "
    "and `fetch.wait_for` if the text comes late.",
)
_BLANK = Verdict(
    "empty",
    "The page has nothing between its menu and its footer, or only a heading. "
    "If a script fills it, set `fetch.via` to browser or crawl4ai. If not, give it content, or exclude it.",
)

# In bytes of UTF-8.
_A_LABEL = 40
_A_FEW_HEADINGS = 150
_A_FOOTER = 300


def shell_verdict(page: Contents, *, scripts: bool) -> Verdict | None:
    if page.has_media or page.has_form:
        return None
    is_loading = page.has_loader or page.has_mount or any(says_to_wait(line.text) for line in page.lines)
    if not (is_loading or page.has_main) or not _says_nothing(page, is_loading):
        return None
    doubted = [
        *(m for m in page.menus if not page.has_main or _is_in_main(m) or m.find(".//h1") is not None),
        *filter(_is_in_main, page.overlays),
    ]
    if any(_is_content(part, is_loading) for part in doubted):
        return None
    has_heading = any(line.is_heading for line in page.lines)
    if scripts and (is_loading or not has_heading):
        return SHELL
    return _BLANK if scripts or is_loading or not has_heading else None


def _says_nothing(page: Contents, is_loading: bool) -> bool:
    # Links that come first are a menu, whatever it is called.
    lines = list(dropwhile(lambda line: line.is_control and not line.in_main, page.lines))
    if not (lines or page.has_main) and size_of(page.lines) > _A_FOOTER:
        return False
    lines = [line for line in lines if not (says_to_wait(line.text) or COPYRIGHT.search(line.text))]
    outside = [line for line in lines if page.has_main and not line.in_main]
    if size_of(outside) <= _A_FOOTER and not any(line.tag in ("h1", "h2") for line in outside):
        lines = [line for line in lines if line.in_main or not page.has_main]
    headings = [line for line in lines if line.is_heading and not line.is_control]
    rest = [line for line in lines if line not in headings]
    if not is_loading:
        return not rest and len(headings) <= 1 and size_of(headings) <= _A_FEW_HEADINGS
    are_buttons = all(line.is_control and not line.may_be_a_fact for line in rest)
    return are_buttons and size_of(rest) <= _A_LABEL and size_of(headings) <= _A_FEW_HEADINGS


def _is_content(part: HtmlElement, is_loading: bool) -> bool:
    """A restaurant's `menu` is, and so is a `header` that introduces an article."""
    in_main = _is_in_main(part)
    if in_main and not is_loading:
        return bool(text_of(part).strip()) or contains(part, "img", "iframe", "video")
    labels = "ancestor::a or ancestor::button or ancestor::select or ancestor::h1"
    texts = part.xpath(f".//text()[not({labels} or ancestor::script or ancestor::style or ancestor::svg)]")
    return sum(len(text.strip().encode()) for text in texts) > (_A_LABEL if in_main else _A_FOOTER)


def _is_in_main(element: HtmlElement) -> bool:
    return any(e.tag == "main" or e.get("role") == "main" for e in element.iterancestors())
