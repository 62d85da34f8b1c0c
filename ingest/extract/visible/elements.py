"""An index of a page's elements, so that a rule costs nothing on a page that has none of its markup."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from itertools import chain, count

from cssselect import HTMLTranslator
from cssselect.xpath import XPathExpr
from lxml import etree
from lxml.html import HtmlElement

from ingest.extract.visible.sheets import styled_by

_SHORT = 300
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_NEGATION = re.compile(r":not\([^)]*\)")
_KEY = re.compile(r"\.[\w-]+|\[[\w-]+")


class Elements:
    """Every lookup is in document order, and leaves out what has been removed since the index was made."""

    def __init__(self, root: HtmlElement, keep: Collection[HtmlElement] = ()) -> None:
        self.root = root
        self._kept = {above for element in keep for above in (element, *element.iterancestors())}
        body = root.find("body")
        self.hidden_by_sheet, self.struck_by_sheet = styled_by(
            "".join(e.text or "" for e in root.iter("style"))
        )
        if body is not None:
            _clear_unshown_text(body, self._kept)
        self._order = dict(zip(() if body is None else body.iter(), count()))
        self._by_attribute: dict[str, list[HtmlElement]] = defaultdict(list)
        self._texts: dict[str, list[HtmlElement]] = defaultdict(list)
        alike: dict[str, list[HtmlElement]] = defaultdict(list)
        by_attribute, texts = self._by_attribute, self._texts
        for element in self._order:
            for name in element.keys():  # noqa: SIM118 - an element is no dict
                (alike[element.get(name, "")] if name == "class" else by_attribute[name]).append(element)
            if (text := element.text) and len(text) < _SHORT and not text.isspace():
                texts[text].append(element)
        self._by_name: dict[str, list[list[HtmlElement]]] = defaultdict(list)
        for classes, elements in alike.items():
            for name in _names(classes):
                self._by_name[name].append(elements)

    @property
    def attribute_names(self) -> list[str]:
        return list(self._by_attribute)

    def with_attribute(self, *names: str) -> list[HtmlElement]:
        return self.in_order(chain.from_iterable(self._by_attribute.get(name, ()) for name in names))

    def values_of(self, name: str) -> list[tuple[HtmlElement, str]]:
        """With the removed elements too, which makes it quick for a common attribute."""
        return [(element, element.get(name, "")) for element in self._by_attribute.get(name, ())]

    def with_class(self, classes: Iterable[str]) -> list[HtmlElement]:
        return self.with_word(f".{name}" for name in classes)

    def named(self, names: Collection[str]) -> list[HtmlElement]:
        """Each name is a `.class` or an `#id`."""
        by_id = [e for e, id_ in self.values_of("id") if f"#{id_}" in names] if names else []
        return self.with_word(names) + by_id

    def with_word(self, words: Iterable[str]) -> list[HtmlElement]:
        """Those with any of these words in a class, as `priceTable__row` has `table`."""
        return self.in_order(e for word in words for alike in self._by_name.get(word, ()) for e in alike)

    def with_text(self, pattern: re.Pattern[str]) -> list[HtmlElement]:
        """Those whose own first text, as it was sent, is short and has the pattern."""
        return self.in_order(e for text in filter(pattern.search, self._texts) for e in self._texts[text])

    def matching(self, *selectors: str) -> list[HtmlElement]:
        return self.in_order(e for css in selectors for e in self._candidates(css) if _matcher(css)(e))

    def in_order(self, elements: Iterable[HtmlElement]) -> list[HtmlElement]:
        return sorted(filter(self.holds, set(elements)), key=lambda element: self._order.get(element, -1))

    def holds(self, element: HtmlElement) -> bool:
        return next(element.iterancestors("html"), None) is self.root

    def remove(self, element: HtmlElement) -> None:
        """Unless a selector of the site's names it, or something inside it."""
        if element not in self._kept and element.tag != "body" and element.getparent() is not None:
            element.drop_tree()

    def _candidates(self, css: str) -> Iterable[HtmlElement]:
        key, needed = _keys(css)
        if not all(name in self._by_name for name in needed):
            return ()
        if key.startswith("."):
            return chain.from_iterable(self._by_name[key])
        return self._by_attribute.get(key[1:], ()) if key.startswith("[") else self.root.iter(key)


def words_in(element: HtmlElement) -> frozenset[str]:
    """The words of its classes, in lower case."""
    return words_of(element.get("class", ""))


@lru_cache(maxsize=16384)
def words_of(names: str) -> frozenset[str]:
    return frozenset(map(str.lower, _WORD.findall(names)))


def shown_text(element: HtmlElement) -> str:
    """On one line. It relies on `Elements` having emptied the scripts, styles and drawings of their text."""
    text = (
        etree.tostring(element, method="text", encoding="unicode", with_tail=False)
        if len(element)
        else element.text
    )
    return " ".join(text.split()) if text else ""


def set_text(element: HtmlElement, text: str) -> None:
    """Replaces all that is inside it."""
    del element[:]
    element.text = text


def wrap_content(element: HtmlElement, tag: str) -> HtmlElement:
    """Puts a new element around all that is inside this one, which selectors can thus still name."""
    wrapper = element.makeelement(tag)
    wrapper.extend(list(element))
    wrapper.text, element.text = element.text, None
    element.append(wrapper)
    return wrapper


def is_inside(element: HtmlElement, *tags: str) -> bool:
    return next(element.iterancestors(*tags), None) is not None


def _clear_unshown_text(body: HtmlElement, kept: Collection[HtmlElement]) -> None:
    for element in list(body.iter("script", "style", "template")):
        if element not in kept and not element.get("type", "").startswith("math/tex"):
            element.clear(keep_tail=True)
    for drawing in list(body.iter("svg")):
        if len(drawing) and drawing not in kept:
            if (title := drawing.findtext("title")) and not drawing.get("aria-label"):
                drawing.set("aria-label", title)
            etree.strip_elements(drawing, "title", "desc", "text", "defs", "metadata", "foreignobject")


@lru_cache(maxsize=16384)
def _names(classes: str) -> frozenset[str]:
    """Each class behind a dot, and each word."""
    return words_of(classes).union([f".{name}" for name in classes.split()])


@cache
def _keys(css: str) -> tuple[str, tuple[str, ...]]:
    """What a match is looked up by, and the classes without which the page has none."""
    positive = _NEGATION.sub("", css)
    subject = positive.split()[-1]
    key = _KEY.search(subject)
    return key[0] if key else subject, tuple(name for name in _KEY.findall(positive) if name[0] == ".")


class _FromTheSubject(HTMLTranslator):
    """Translates a selector into a test of one element. cssselect's own XPath searches the whole tree."""

    def xpath_descendant_combinator(self, left: XPathExpr, right: XPathExpr) -> XPathExpr:
        return right.add_condition(f"ancestor::{left}")

    def xpath_child_combinator(self, left: XPathExpr, right: XPathExpr) -> XPathExpr:
        return right.add_condition(f"parent::{left}")

    def xpath_direct_adjacent_combinator(self, left: XPathExpr, right: XPathExpr) -> XPathExpr:
        return right.add_condition(f"preceding-sibling::*[1]/self::{left}")

    def xpath_indirect_adjacent_combinator(self, left: XPathExpr, right: XPathExpr) -> XPathExpr:
        return right.add_condition(f"preceding-sibling::{left}")


@cache
def _matcher(css: str) -> etree.XPath:
    return etree.XPath(f"boolean({_FromTheSubject().css_to_xpath(css, prefix='self::')})")
