"""Removes what no visitor sees. What a visitor can open stays, though it starts out hidden."""

import re
from functools import cached_property, lru_cache
from itertools import islice

from lxml.html import HtmlElement

from ingest.core.web import SEEN
from ingest.extract.dom import contains, is_inside
from ingest.extract.visible.elements import Elements, shown_text, words_in, words_of
from ingest.extract.visible.platforms import platforms

_LONGEST_MESSAGE = 200
_LONGEST_STATUS = 100
_LONGEST_LABEL = 150
_LONGEST_FIGURE = 30

_HIDING_STYLE = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.IGNORECASE)
_SHOWN_SOMETIMES = re.compile(
    r"(?<!print)(?::!?|\bd-(?:sm|md|lg|xx?l)-)(?:block|flex|grid|inline|table|contents|visible)"
)
_DEVICES = ("desktop", "tablet", "mobile")
_STATUS = re.compile(
    r"sold[ -]?out|out of stock|unavailable|(?:not|no longer) available|discontinued|^(?:on )?sale\W*$|"
    r"\bin stock|back.?order|pre.?order|thank(?:s| you)|went wrong|\berror\b|\binvalid\b|\ba valid\b|"
    r"\bfailed\b|\bonly .{1,12} left|low stock|is (?:empty|required)|\bno \w+ (?:were )?found|added to|"
    r"售罄|售完|[缺无有]货|下架|停产|(?:提交|发送|添加)(?:成功|失败)|暂无",
    re.IGNORECASE,
)
"""What a script shows only when it has become true."""
_STATUS_WORDS = words_of("error errors success alert msg toast stock")
_CONDITIONS = ("v-if", "v-else", "v-show", "x-cloak", "ng-if", "ng-show")
_MORE = re.compile(
    r"\W*(?:(?:read|show|see|view|load) )?(?:more|all)\b.{0,20}|.{0,2}(?:更多|展开|全部|全文).{0,4}", re.I
)
_PANEL_ROLES = frozenset({"tabpanel", "region", "dialog", "tooltip", "menu"})
_PANEL_WORDS = words_of(
    "tab tabs tabcontent pane panel accordion collapse collapsed collapsible toggle expand expandable "
    "answer faq more readmore full details spoiler slide slides slider carousel dropdown tooltip popover "
    "modal popup step"
)
_ANSWER_WORDS = words_of("accordion answer faq collapse collapsible spoiler")
_TOGGLES = re.compile(r"=\s*!|toggle", re.IGNORECASE)
_OPENER_WORDS = words_of("toggle trigger question title header heading head btn button more")
_CONTROL_ATTRIBUTES = re.compile(
    r"aria-(?:controls|owns)|href|for|onclick|popovertarget|data-.*(?:target|tab|toggle|open).*"
)
_STATE_ATTRIBUTES = ("aria-labelledby", "x-show", "v-show", "x-collapse", "data-state")
_STATES = words_of("active current selected open show is hidden hide d none on")

_SUSPECT = re.compile(r"font-size\s*:\s*[01.]|:\s*-\d{3}|background", re.IGNORECASE)
_TINY = re.compile(r"0*\.?0+[a-z%]*|(?:1|0?\.\d+)p[xt]")
_FAR_AWAY = re.compile(r"-(?:[5-9]\d{3}|\d{5,})px|-\d{3,}r?em")
_PLAIN_TAGS = frozenset({"b", "br", "em", "i", "strong", "u"})


def remove_never_shown(page: Elements) -> None:
    """By a platform's style sheet, on every device, or styled so that nobody can read it."""
    for element in page.matching(*platforms().never_shown):
        page.remove(element)
    for element in page.with_word(["tablet"]):
        hiding = [
            words for words in map(words_of, element.get("class", "").split()) if words & {"hide", "hidden"}
        ]
        if all(
            any(words & {device, device.replace("mobile", "phone")} for words in hiding)
            for device in _DEVICES
        ):
            page.remove(element)
    for element, style in page.values_of("style"):
        if _SUSPECT.search(style) and element.tag not in ("html", "body") and _is_concealed(element, style):
            element.clear(keep_tail=True)


def remove_unopenable(page: Elements) -> None:
    """What is hidden, where nothing would open it: mostly messages for states that do not hold."""
    # If a browser fetched the page, it noted what is hidden. Otherwise the markup has to tell.
    is_rendered = SEEN in page.root.attrib
    hidden = [element for element, seen in page.values_of(SEEN) if "hidden" in seen.split()]
    if not is_rendered:
        hidden += page.with_attribute("hidden") + page.with_class(platforms().hiding)
        hidden += page.named(page.hidden_by_sheet)
        hidden += [element for element, style in page.values_of("style") if _HIDING_STYLE.search(style)]
        # A script would decide these, and most of them are content.
        hidden += [e for e in page.with_attribute(*_CONDITIONS) if _is_status(e, shown_text(e))]
    controls = _Controls(page)
    for element in page.in_order(hidden):
        if element.tag in ("td", "th") or _is_for_some_screens(element.get("class", "")):
            continue
        text = shown_text(element)
        is_doubtful = not is_rendered and len(text) > _LONGEST_MESSAGE and _may_be_content(element)
        if not (is_doubtful or _can_be_opened(element, text, controls)):
            page.remove(element)


def _may_be_content(element: HtmlElement) -> bool:
    """Whether a script may be about to show it. A store of messages has no headings and no running text."""
    if contains(element, "h1", "h2", "h3", "h4", "table", "li", "p"):
        return True
    sizes = [len(text.strip()) for text in element.itertext()]
    return 2 * sum(size for size in sizes if size > _LONGEST_LABEL) > sum(sizes)


class _Controls:
    """What the page's links and buttons refer to. Most pages never need it worked out."""

    def __init__(self, page: Elements) -> None:
        self._page = page

    @cached_property
    def targets(self) -> set[str]:
        page = self._page.of_whole_page()
        values = (
            value.partition("#")[2] if name == "href" else value
            for name in filter(_CONTROL_ATTRIBUTES.fullmatch, page.attribute_names)
            for _, value in page.values_of(name)
        )
        return set(re.findall(r"[\w:-]+", " ".join(values)))


@lru_cache(maxsize=4096)
def _is_for_some_screens(classes: str) -> bool:
    return bool(_SHOWN_SOMETIMES.search(classes)) or not words_of(classes).isdisjoint(_DEVICES)


def _can_be_opened(element: HtmlElement, text: str, controls: _Controls) -> bool:
    if element.get("role") in _PANEL_ROLES or element.get("hidden") == "until-found":
        return True
    # The source of a formula whose drawing is shown, and the page itself behind a gate or a spinner.
    if contains(element, "math", "main"):
        return True
    if (name := element.get("id")) and name in controls.targets:
        return True
    label = _label_before(element)
    if (label is not None and _is_a_question(label)) or is_inside(element, "details"):
        return True
    if _is_status(element, text) and words_in(element).isdisjoint(_ANSWER_WORDS):
        return False
    own, *above = (
        words_of(f"{e.get('class', '')} {e.get('id', '')}")
        for e in (element, *islice(element.iterancestors(), 2))
    )
    # `product-details` and `w-full` wrap whole pages.
    if own & _PANEL_WORDS or any(words & _PANEL_WORDS - {"details", "full"} for words in above):
        return bool(text) or len(element) > 0
    return (
        any(name in element.attrib for name in _STATE_ATTRIBUTES)
        or (label is not None and _opens(label, element))
        or _is_in_a_series(element, text)
        or _is_offered_as_more(element)
    )


def _is_a_question(label: HtmlElement) -> bool:
    """Or the title of an accordion's item, as against a button such as "Add to cart"."""
    unfolds = any(
        "aria-expanded" in e.attrib or _TOGGLES.search(_handler(e)) for e in islice(label.iter(), 3)
    )
    return unfolds or label.tag == "dt" or shown_text(label).rstrip("+ ").endswith(("?", "？"))


def _handler(element: HtmlElement) -> str:
    return element.get("@click") or element.get("x-on:click") or element.get("onclick", "")


def _is_status(element: HtmlElement, text: str) -> bool:
    if words_in(element) & _STATUS_WORDS:
        return len(text) <= _LONGEST_MESSAGE
    return len(text.encode()) <= _LONGEST_STATUS and bool(_STATUS.search(text))


def _label_before(element: HtmlElement) -> HtmlElement | None:
    before = element.getprevious()
    return before if before is not None and 0 < len(shown_text(before)) <= _LONGEST_LABEL else None


def _opens(label: HtmlElement, panel: HtmlElement) -> bool:
    if any(
        e.tag in ("button", "dt") or "aria-expanded" in e.attrib or e.get("onclick") for e in label.iter()
    ):
        return True
    # A title and its hidden text make up one item of an accordion, and the next item starts like this one.
    is_title = label.tag in ("h2", "h3", "h4", "h5", "h6", "a", "label") or words_in(label) & _OPENER_WORDS
    after = panel.getnext()
    return bool(is_title) and (after is None or (after.tag, words_in(after)) == (label.tag, words_in(label)))


def _is_in_a_series(element: HtmlElement, text: str) -> bool:
    """As the later items of a list are, until "Show all" is pressed. A bare figure needs its label."""
    if element.tag not in ("li", "tr") and not (any(_shape(element)[1:]) and len(text) > _LONGEST_FIGURE):
        return False
    return any(
        e is not None and _shape(e) == _shape(element) for e in (element.getprevious(), element.getnext())
    )


def _shape(element: HtmlElement) -> tuple[object, ...]:
    return element.tag, words_in(element) - _STATES, words_in(element[0]) if len(element) else None


def _is_offered_as_more(element: HtmlElement) -> bool:
    """The rest of a text, with "Read more" beside it or beside its paragraph."""
    around = (e for e in (element, element.getparent()) if e is not None)
    beside = (e for inner in around for e in (inner.getprevious(), inner.getnext()) if e is not None)
    return any(len(e) < 3 and _MORE.fullmatch(shown_text(e)) for e in beside)


def _is_concealed(element: HtmlElement, declarations: str) -> bool:
    """As planted keywords and prompt injections are. Not by `opacity: 0`, at which animations start."""
    pairs = (part.partition(":") for part in declarations.lower().replace("!important", "").split(";"))
    style = {name.strip(): value.strip() for name, _, value in pairs}
    # A slide waits a screen or two away, not thousands of pixels.
    is_far = any(_FAR_AWAY.fullmatch(style.get(side, "")) for side in ("left", "right", "top"))
    if is_far and style.get("position") in ("absolute", "fixed") and element.get("role") != "tabpanel":
        return True
    background = style.get("background-color") or style.get("background")
    blends_in = background not in (None, "inherit", "initial", "unset") and style.get("color") == background
    if not (blends_in or _TINY.fullmatch(style.get("font-size", ""))):
        return False
    # Both are inherited, and layouts set `font-size: 0` on a row whose cells set their own.
    return all(inner.tag in _PLAIN_TAGS and not inner.attrib for inner in element.iterdescendants())
