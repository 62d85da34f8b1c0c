"""An index of a page's elements, so that a rule costs nothing on a page that has none of its markup."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache, cached_property, lru_cache
from itertools import chain, compress, count

from cssselect import HTMLTranslator
from cssselect.xpath import XPathExpr
from lxml import etree
from lxml.html import HtmlElement

from ingest.extract.dom import by_tag, is_inside, text_of
from ingest.extract.visible.sheets import styled_by

WORD_IN_A_NAME = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_SHORT = 300
_NEGATION = re.compile(r":not\([^)]*\)")
_KEY = re.compile(r"\.[\w-]+|\[[\w-]+")


class Elements:
    """Every lookup is in document order, and leaves out what has been removed since the index was made."""

    def __init__(
        self, root: HtmlElement, keep: Collection[HtmlElement] = (), within: HtmlElement | None = None
    ) -> None:
        """It covers the body, or else `within` and the elements around that."""
        self.root, self._within = root, within
        self._kept = {above for element in keep for above in (element, *element.iterancestors())}
        unshown = list(root.iter("script", "style", "template", "svg"))
        sheet = "".join(e.text or "" for e in unshown if e.tag == "style")
        self.hidden_by_sheet, self.struck_by_sheet = styled_by(sheet)
        _clear_text(e for e in unshown if e not in self._kept and is_inside(e, "body"))
        if within is None:
            self._elements = [e for body in root.iterchildren("body") for e in body.iter()]
        else:
            self._elements = [*list(within.iterancestors())[-2::-1], *within.iter()]
        self._texts = [element.text or "" for element in self._elements]
        self._by_tag = by_tag(self._elements)
        self._by_attribute: dict[str, list[HtmlElement]] = defaultdict(list)
        alike: dict[str, list[HtmlElement]] = defaultdict(list)
        by_attribute = self._by_attribute
        for element in self._elements:
            for name in element.keys():  # noqa: SIM118 - an element is no dict
                (alike[element.get(name, "")] if name == "class" else by_attribute[name]).append(element)
        self._by_name: dict[str, list[list[HtmlElement]]] = defaultdict(list)
        for classes, elements in alike.items():
            for name in _names(classes):
                self._by_name[name].append(elements)

    def of_whole_page(self) -> "Elements":
        return self if self._within is None else Elements(self.root, self._kept)

    @property
    def attribute_names(self) -> list[str]:
        return list(self._by_attribute)

    def with_tag(self, *tags: str) -> list[HtmlElement]:
        """Those that were sent with one of these tags, and still have it."""
        return self.in_order(e for tag in tags for e in self._by_tag.get(tag, ()) if e.tag == tag)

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

    def with_text(self, parts: Iterable[str]) -> list[HtmlElement]:
        """Those whose own first text, as it was sent, is short and has one of these parts."""
        present = [part for part in parts if part in self._all_text]
        found = {text for part in present for text in self._texts if part in text and len(text) < _SHORT}
        return self.in_order(compress(self._elements, map(found.__contains__, self._texts))) if found else []

    def matching(self, *selectors: str) -> list[HtmlElement]:
        return self.in_order(e for css in selectors for e in self._candidates(css) if _matcher(css)(e))

    def in_order(self, elements: Iterable[HtmlElement]) -> list[HtmlElement]:
        held = list(filter(self.holds, set(elements)))
        return sorted(held, key=lambda element: self._order.get(element, -1)) if len(held) > 1 else held

    def holds(self, element: HtmlElement) -> bool:
        return next(element.iterancestors("html"), None) is self.root

    def remove(self, element: HtmlElement) -> None:
        """Unless one of the site's selectors matches it, or something inside it."""
        if element not in self._kept and element.tag != "body" and element.getparent() is not None:
            element.drop_tree()

    @cached_property
    def _order(self) -> dict[HtmlElement, int]:
        return dict(zip(self._elements, count()))

    @cached_property
    def _all_text(self) -> str:
        return "".join(self._texts)

    def _candidates(self, css: str) -> Iterable[HtmlElement]:
        key, needed = _keys(css)
        if not needed <= self._by_name.keys():
            return ()
        if key.startswith("."):
            return chain.from_iterable(self._by_name[key])
        return self._by_attribute.get(key[1:], ()) if key.startswith("[") else self._by_tag.get(key, ())


def words_in(element: HtmlElement) -> frozenset[str]:
    """The words of its classes, in lower case."""
    return words_of(element.get("class", ""))


@lru_cache(maxsize=16384)
def words_of(names: str) -> frozenset[str]:
    return frozenset(map(str.lower, WORD_IN_A_NAME.findall(names)))


def shown_text(element: HtmlElement) -> str:
    """On one line. It relies on `Elements` having emptied the scripts, styles and drawings of their text."""
    return " ".join(text_of(element).split())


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


def _clear_text(elements: Iterable[HtmlElement]) -> None:
    """Of scripts, styles, templates and drawings."""
    for element in elements:
        if element.tag != "svg":
            if not element.get("type", "").startswith("math/tex"):
                element.clear(keep_tail=True)
        elif len(element):
            if (title := element.findtext("title")) and not element.get("aria-label"):
                element.set("aria-label", title)
            etree.strip_elements(element, "title", "desc", "text", "defs", "metadata", "foreignobject")


@lru_cache(maxsize=16384)
def _names(classes: str) -> frozenset[str]:
    """Each class behind a dot, and each word."""
    return words_of(classes).union([f".{name}" for name in classes.split()])


@cache
def _keys(css: str) -> tuple[str, frozenset[str]]:
    """What a match is looked up by, and the classes without which the page has none."""
    positive = _NEGATION.sub("", css)
    subject = positive.split()[-1]
    key = _KEY.search(subject)
    return key[0] if key else subject, frozenset(name for name in _KEY.findall(positive) if name[0] == ".")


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
