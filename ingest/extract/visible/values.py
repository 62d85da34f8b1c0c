"""Writes out the values that a script would: counters' final numbers, and addresses that Cloudflare hid."""

import re
from itertools import islice

from lxml.html import HtmlElement

from ingest.extract.visible.elements import Elements, set_text, shown_text, words_in, words_of
from ingest.extract.visible.platforms import platforms

# Other scripts use these attributes too, so the element must look like a counter.
_COUNTER_ATTRIBUTES = tuple(
    f"data-{name}" for name in ("count", "counter", "to", "target", "end", "stop", "final", "number", "num")
)
_VALUE_ATTRIBUTES = ("data-value", "data-val", "data-max")
_ANIMATED = words_of("counter counters countup purecounter odometer")
_COUNTER_WORDS = _ANIMATED | words_of("count counting number numbers num stat stats timer")
_NUMBER = re.compile(r"-?\d+(?:[., ]\d+)*")
_FINAL = re.compile(rf"\W?{_NUMBER.pattern}\s?[+%kKMB万亿]{{0,2}}")
_ZERO = re.compile(r"\D{0,3}0+(?:[.,]0+)?\D{0,12}")
_ZERO_OR_ONE = re.compile(rf"{_ZERO.pattern}|1")
_IN_OPTIONS = re.compile(r"""\b(?:countTo|target|endVal(?:ue)?)["']?\s*:\s*["']?(\d[\d.,]*\d|\d)""")
_TIMESTAMP = re.compile(r"\d{10}|\d{13}")
_CLOAKED_LINK = "/cdn-cgi/l/email-protection#"


def finish_counters(page: Elements) -> None:
    finished: set[HtmlElement] = set()
    for name in platforms().counter_options:
        for counter in page.with_attribute(name):
            if (final := _IN_OPTIONS.search(counter.get(name, ""))) and shown_text(counter)[:1] == "0":
                zero = next(e for e in counter.iter() if (e.text or "").strip() or not len(e))
                zero.text = _NUMBER.sub(final[1], zero.text or "", count=1)
    for name in (*platforms().counters, *_COUNTER_ATTRIBUTES, *_VALUE_ATTRIBUTES):
        for counter in page.with_attribute(name):
            value = counter.get(name, "").strip()
            if (
                counter not in finished
                and _FINAL.fullmatch(value)
                and not _TIMESTAMP.fullmatch(value)  # the end of a countdown
                and (holder := _number_holder(counter, name)) is not None
            ):
                _write(holder, counter, value)
                finished.update((counter, holder))
    # Their numbers are in a script. No number is better than a false one.
    for counter in page.with_word(_COUNTER_WORDS):
        if counter not in finished and len(counter) < 4:
            text = shown_text(counter)
            if text == "0+" or (text == "0" and not len(counter) and words_in(counter) & _ANIMATED):
                set_text(counter, "")


def _number_holder(counter: HtmlElement, attribute: str) -> HtmlElement | None:
    """The element that shows the running number, or None if this is no counter."""
    is_certain = attribute in platforms().counters
    around = frozenset().union(*map(words_in, (counter, *islice(counter.iterancestors(), 2))))
    if counter.tag in ("input", "option", "button", "a", "li", "select"):
        return None
    if "odometer" in words_in(counter) or (is_certain and not len(counter)):
        return counter
    if len(counter) and _ZERO.fullmatch((counter.text or "").strip()):  # a number, and then its unit
        counter.insert(0, holder := counter.makeelement("span"))
        holder.text, counter.text = counter.text, None
    leaves = [e for e in islice(counter.iter(), 12) if not len(e) and e.tag not in ("img", "br", "svg")]
    start = _ZERO_OR_ONE if words_in(counter) & _ANIMATED else _ZERO
    at_zero = [leaf for leaf in leaves if start.fullmatch(shown_text(leaf))]
    if at_zero and (
        is_certain or around & _COUNTER_WORDS or (attribute in _COUNTER_ATTRIBUTES and not len(counter))
    ):
        return at_zero[0]
    if not (is_certain or words_in(counter) & _ANIMATED) or any(map(str.isdigit, shown_text(counter))):
        return None
    blank = (leaf for leaf in leaves if not shown_text(leaf))
    return next(
        (leaf for leaf in blank if leaf is counter or words_in(leaf) & {"value", *_COUNTER_WORDS}), None
    )


def _write(holder: HtmlElement, counter: HtmlElement, final: str) -> None:
    text = "" if len(holder) else shown_text(holder)
    if _NUMBER.search(text) and _NUMBER.fullmatch(final):
        final = _NUMBER.sub(final, text, count=1)
    prefix, suffix = (counter.get(f"data-{side}", "") for side in ("prefix", "suffix"))
    parent = holder.getparent()
    said = final + ("" if parent is None else shown_text(parent))
    set_text(holder, f"{prefix * (prefix not in said)}{final}{suffix * (suffix not in said)}")


def decode_addresses(page: Elements) -> None:
    """Cloudflare does this to whatever has an @, such as `package@1.2` in a code block."""
    for element in page.with_attribute("data-cfemail"):
        if (text := _decoded(element.get("data-cfemail", ""))) and page.holds(element):
            set_text(element, text)
            element.drop_tag()


def uncloaked(href: str) -> str:
    """The `mailto:` address of a link that Cloudflare hid. Any other stays as it is."""
    address = _decoded(href.partition("#")[2]) if _CLOAKED_LINK in href else ""
    return f"mailto:{address}" if address else href


def _decoded(code: str) -> str:
    """The first byte is a key, with which each of the others was combined."""
    try:
        key, *data = bytes.fromhex(code)
        text = bytes(byte ^ key for byte in data).decode()
    except ValueError:
        return ""
    return text if text.isprintable() else ""
