"""Puts each tab's label at the head of its own panel, as a term above its definition."""

import re
from collections import defaultdict
from copy import deepcopy
from itertools import islice

from lxml import etree
from lxml.html import HtmlElement

from ingest.extract.dom import HEADINGS
from ingest.extract.visible.elements import Elements, shown_text, words_in, words_of, wrap_content
from ingest.extract.visible.platforms import platforms

_LONGEST_LABEL = 100
_REACH = 6
"""How many levels above its labels a set of tabs may keep its panels."""
_TAB_WORDS = words_of("tab tabs tablist tabbar tabnav")
_PANEL_WORDS = words_of("pane panel content contents con cont body box item")
_SELECTED = words_of("active current selected on cur")
_REFERENCE = re.compile(
    r"aria-controls|href|for|data-.*(?:tab|target|id|href|toggle|panel|pane|key|value|index).*"
)
_CONDITIONS = ("x-show", "v-show", "v-if")
_HANDLERS = ("@click", "@click.prevent", "x-on:click", "v-on:click")
_SETTING = re.compile(r"""(\w+)\s*={1,3}\s*["']?([\w-]+)["']?;?""")

_PERIODS = {
    "monthly": re.compile(
        r"(?:(?:pay|bill(?:ed)?) )?monthly(?: billing| plans?)?|按?月付费?|按月|包月", re.I
    ),
    "yearly": re.compile(
        r"(?:(?:pay|bill(?:ed)?) )?(?:yearly|annual(?:ly)?)(?: billing| plans?)?|按?年付费?|按年|包年", re.I
    ),
}
_PERIOD_WORDS = {"monthly": words_of("monthly month"), "yearly": words_of("yearly annual annually year")}
_PERIOD_ID = re.compile("(?i:month|year|annual)")
_PERIOD_ATTRIBUTES = (
    "data-period",
    "data-billing",
    "data-interval",
    "data-cycle",
    "data-plan",
    "data-duration",
)


def label_panels(page: Elements) -> None:
    done: set[HtmlElement] = set()
    for label_selector, panel_selector in platforms().tabs:
        if labels := page.matching(label_selector):
            panels = page.matching(panel_selector)
            for row in _rows(labels):
                _label(page, row, _by_reference(row) or _by_order(row, panels, done), done)
    for named in page.with_word(_TAB_WORDS):
        row = _labels_in(named)
        if row and page.holds(row[0]) and done.isdisjoint(row):
            _label(page, row, _by_reference(row) or _by_shape(row), done)
    _label_billing_periods(page, done)
    _label_scripted(page, done)


def _rows(labels: list[HtmlElement]) -> list[list[HtmlElement]]:
    """The labels of each set of tabs: those under the nearest element that holds more than one."""
    counts: dict[HtmlElement, int] = defaultdict(int)
    for label in labels:
        for above in islice(label.iterancestors(), 3):
            counts[above] += 1
    rows = defaultdict(list)
    for label in labels:
        shared = (e for e in islice(label.iterancestors(), 3) if counts[e] > 1 or e.get("role") == "tablist")
        rows[next(shared, label)].append(label)
    return list(rows.values())


def _labels_in(named: HtmlElement) -> list[HtmlElement]:
    """The children of an element that is named like a row of tabs, if they look like labels."""
    while len(named) == 1:
        named = named[0]
    row = [child for child in named if child.tag != "input"]
    if not 2 <= len(row) <= 12 or len({child.tag for child in row}) > 1 or words_in(named) & _PANEL_WORDS:
        return []
    links = (link.get("href", "") for link in named.iter("a"))
    if not all(href.startswith(("#", "javascript:")) or not href for href in links):
        return []
    return row if all(0 < len(shown_text(child)) <= _LONGEST_LABEL // 2 for child in row) else []


def _by_reference(row: list[HtmlElement]) -> dict[HtmlElement, HtmlElement]:
    """Each label's panel, where the labels name them or they name their labels."""
    references = {
        label: {
            value.lstrip("#")
            for e in islice(label.iter(), 3)
            for name, value in e.items()
            if name == "id" or _REFERENCE.fullmatch(name)
        }
        - {""}
        for label in row
    }
    if not (wanted := set[str]().union(*references.values())):
        return {}
    own = {e for label in row for e in (*label.iter(), *label.iterancestors())}
    for scope in islice(row[0].iterancestors(), _REACH):
        found: dict[HtmlElement, HtmlElement] = {}
        for element in scope.iter("div", "section", "article", "ul", "li", "p", "table", "pre", "span"):
            if wanted.isdisjoint(element.values()) or element in own or element.get("role") == "tab":
                continue
            keys = {
                v for n, v in element.items() if n in ("id", "aria-labelledby") or _REFERENCE.fullmatch(n)
            }
            labels = [label for label in row if references[label] & keys]
            if len(labels) == 1:
                found.setdefault(labels[0], element)
        if found:
            return found
    return {}


def _by_order(
    row: list[HtmlElement], panels: list[HtmlElement], done: set[HtmlElement]
) -> dict[HtmlElement, HtmlElement]:
    free = set(panels) - done - set(row[0].iterancestors())
    for scope in islice(row[0].iterancestors(), _REACH):
        inside = [e for e in scope.iter() if e in free]
        # Those of tabs within a tab are not ours.
        if outermost := [panel for panel in inside if free.isdisjoint(panel.iterancestors())]:
            if len(outermost) == len(row):
                return dict(zip(row, outermost, strict=True))
            selected = list(filter(_is_selected, row))
            return {selected[0]: outermost[0]} if len(selected) == len(outermost) == 1 else {}
    return {}


def _by_shape(row: list[HtmlElement]) -> dict[HtmlElement, HtmlElement]:
    """As many like elements as there are labels, after them or in the element after them."""
    for above in islice(row[0].iterancestors(), 3):
        after = [e for e in above.itersiblings() if e.tag not in ("script", "style")]
        for panels in (after, list(after[0]) if after else []):
            if len(panels) != len(row) or len({panel.tag for panel in panels}) > 1:
                continue
            shared = frozenset.intersection(*map(words_in, panels)) | words_in(after[0]) & _TAB_WORDS
            if shared & (_TAB_WORDS | {"pane", "panel"}) or all(map(_starts_hidden, panels[1:])):
                return dict(zip(row, panels, strict=True))
    return {}


def _starts_hidden(panel: HtmlElement) -> bool:
    return (
        "hidden" in panel.attrib
        or "none" in panel.get("style", "")
        or bool(words_in(panel) & {"hidden", "hide"})
    )


def _is_selected(label: HtmlElement) -> bool:
    if (said := label.get("aria-selected")) is not None:
        return said == "true"
    return label.get("data-state") == "active" or bool(words_in(label) & _SELECTED)


def _label(
    page: Elements, row: list[HtmlElement], panels: dict[HtmlElement, HtmlElement], done: set[HtmlElement]
) -> None:
    """A label whose panel was not sent goes too, or it would seem to head the panel that was."""
    if (
        not panels
        or not done.isdisjoint(panels.values())
        or any(len(shown_text(label)) > _LONGEST_LABEL for label in row)
    ):
        return
    done.update(row, panels.values())
    is_accordion = any(label.getnext() is panels.get(label, label) for label in row[:-1])
    for label, panel in panels.items():
        _head(panel, label)
    for label in panels if is_accordion else row:
        page.remove(label)


def _head(panel: HtmlElement, label: HtmlElement) -> None:
    text, name = shown_text(panel), shown_text(label)
    panel.set("role", "tabpanel")
    title = next(panel.iter(*HEADINGS), None)
    is_titled = title is not None and shown_text(title) == name and text.startswith(name)
    if not (text and name) or is_titled or panel.tag in ("tbody", "tr"):
        return
    if panel.tag == "table":
        wrap_content(panel, "table")
        panel.tag = "div"
    if title is not None:
        _put_above_headings(panel, name)
        return
    term = deepcopy(label)
    etree.strip_elements(term, "img", "svg", with_tail=False)
    for part in term.iter("a", "button", "li", *HEADINGS):
        part.tag = "div"
    term.tag, term.tail = "dt", None
    term.attrib.clear()
    wrap_content(panel, "div")
    wrap_content(panel, "dl").insert(0, term)


def _put_above_headings(panel: HtmlElement, name: str) -> None:
    """A term would end at the panel's first heading. So the label is a heading, and theirs move down."""
    headings = [heading for heading in panel.iter(*HEADINGS) if heading.tag != "h1"]
    label = panel.makeelement(min((str(heading.tag) for heading in headings), default="h2"))
    for heading in headings:
        heading.tag = f"h{min(int(str(heading.tag)[1]) + 1, 6)}"
    label.text, label.tail, panel.text = name, panel.text, None
    panel.insert(0, label)


def _label_scripted(page: Elements, done: set[HtmlElement]) -> None:
    """Alpine and Vue: a label sets a variable, and its panel is shown while that has the value."""
    panels: dict[tuple[str, ...], HtmlElement] = {}
    for panel in page.with_attribute(*_CONDITIONS):
        if tested := _SETTING.fullmatch(_first_of(panel, _CONDITIONS)):
            panels.setdefault(tested.groups(), panel)
    labels = {
        label: panels[set_to.groups()]
        for label in page.with_attribute(*_HANDLERS)
        if (set_to := _SETTING.fullmatch(_first_of(label, _HANDLERS))) and set_to.groups() in panels
    }
    for row in _rows(list(labels)):
        if len({labels[label] for label in row}) == len(row) > 1:
            _label(page, row, {label: labels[label] for label in row}, done)


def _first_of(element: HtmlElement, attributes: tuple[str, ...]) -> str:
    return next(filter(None, map(element.get, attributes)), "").strip()


def _label_billing_periods(page: Elements, done: set[HtmlElement]) -> None:
    """A switch between monthly and yearly prices, where each plan holds both and shows one."""
    named = frozenset().union(*_PERIOD_WORDS.values())
    candidates = page.with_word(named) + page.with_attribute(*_PERIOD_ATTRIBUTES, *_CONDITIONS)
    candidates += [element for element, id_ in page.values_of("id") if _PERIOD_ID.search(id_)]
    by_parent: dict[object, dict[str, HtmlElement]] = defaultdict(dict)
    for element in candidates:
        words = words_of(
            " ".join(element.get(n, "") for n in ("class", "id", *_PERIOD_ATTRIBUTES, *_CONDITIONS))
        )
        is_negated = "!" in _first_of(element, _CONDITIONS)
        periods = [period for period, known in _PERIOD_WORDS.items() if bool(words & known) != is_negated]
        if len(periods) == 1 and element not in done and re.search(r"\d(?![\d ]*%)", shown_text(element)):
            by_parent[element.getparent()].setdefault(periods[0], element)
    pairs = [pair for pair in by_parent.values() if len(pair) == len(_PERIODS)]
    if not pairs:
        return
    texts = [text.strip() for text in page.root.itertext() if len(text) < _LONGEST_LABEL]
    labels = {
        period: next((found[0] for text in texts if (found := wording.match(text))), "")
        for period, wording in _PERIODS.items()
    }
    for pair in pairs if all(labels.values()) else ():
        for period, prices in pair.items():
            label = prices.makeelement("dt")
            label.text = labels[period]
            _head(prices, label)
            done.add(prices)
