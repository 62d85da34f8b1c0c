"""A page reduced to what may be clicked. A model chooses among these, and never writes a selector."""

import re
from collections.abc import Iterator

from lxml.html import HtmlElement

from ingest.extract.dom import select, text_of
from ingest.onboard.naming import selectors_for

_MOST_CONTROLS = 30
_MOST_CANDIDATES = 300
_LONGEST_LABEL = 60
_CLICKABLE = (
    "button, summary, a, [role=tab], [role=button], [aria-expanded], [aria-controls], [onclick], [data-tab], "
    "[data-toggle], [data-bs-toggle], [class*=more], [class*=accordion] > *, [class*=tabs] > *"
)
_COMMITS = re.compile(
    r"\b(?:add to|buy|check ?out|order now|pay now|subscribe|sign ?(?:in|up|out)|log ?(?:in|out)|submit|send"
    r"|delete|remove)\b|购买|加入|下单|结算|支付|订阅|登录|注册|退出|提交|发送|删除",
    re.IGNORECASE,
)
_QUESTION = re.compile(r"[?？]")


def controls_of(root: HtmlElement) -> dict[str, list[str]]:
    """Selectors, each with the labels of its matches. None matches anything that is forbidden."""
    candidates = [e for e in select(root, _CLICKABLE) if _label(e) and not (_is_in_frame(e) or refusal(e))]
    allowed = set(candidates)
    controls: dict[str, list[str]] = {}
    covered: set[HtmlElement] = set()
    for element in candidates[:_MOST_CANDIDATES]:
        if element in covered or len(controls) == _MOST_CONTROLS:
            continue
        for selector in _selectors(element):
            if allowed.issuperset(matches := select(root, selector)):
                controls[selector] = [_label(match) for match in matches]
                covered.update(matches)
                break
    return controls


def refusal(element: HtmlElement) -> str | None:
    """Why it must not be clicked. A click reaches what is around an element, and may land on a child."""
    for part in (*element.iterancestors("a", "button", "label"), *element.iter()):
        if part.tag == "a" and not re.fullmatch(
            r"(?:#(?![/!]).*|javascript:.*)?", part.get("href", "").strip()
        ):
            return "it leads to another page"
        in_form = part.get("form") is not None or next(part.iterancestors("form"), None) is not None
        if part.tag in ("button", "input", "label") and in_form and part.get("type", "").lower() != "button":
            return "it belongs to a form"
    label = _label(element)
    return "it would change something" if _COMMITS.search(label) and not _QUESTION.search(label) else None


def _selectors(element: HtmlElement) -> Iterator[str]:
    """Those that fit its siblings too come first, as they will fit other pages."""
    tag = str(element.tag)
    if not re.fullmatch(r"[a-z][a-z0-9-]*", tag):
        return
    own = list(selectors_for(element))
    yield from (name for name in own if name[0] != "#")
    yield from (name for name in own if name[0] == "#")
    for ancestor in element.iterancestors():
        yield from (f"{name} {tag}" for name in selectors_for(ancestor))
    yield tag


def _label(element: HtmlElement) -> str:
    return " ".join((text_of(element).strip() or element.get("aria-label", "")).split())[:_LONGEST_LABEL]


def _is_in_frame(element: HtmlElement) -> bool:
    """A list of tabs is often marked as navigation, too."""
    return element.get("role") != "tab" and bool(element.xpath("ancestor::nav[not(ancestor::main)]"))
