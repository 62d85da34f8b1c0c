"""Finds the numbers, prices, dates, codes and addresses in a text, and gives each one spelling."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from typing import Literal
from urllib.parse import unquote

from ingest.restructure.grounding import numerals, units
from ingest.restructure.grounding.words import HAN, plain

Kind = Literal["number", "date", "time", "code", "address"]

_URL_TEXT = rf"[^\s<>()\[\]\"|,;。、{HAN}]"
_ADDRESS = (
    rf"(?:https?://|www\.)(?:{_URL_TEXT}|[,;](?=[a-z0-9])|\({_URL_TEXT}{{0,80}}\)|(?<=[/=])[{HAN}]+)+"
    r"|(?<=<)(?:/|\.\.?/|#)[^\s<>]{1,2048}(?=>)"
    r"|(?a:[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8})"
    rf"|(?a:[\w-]{{1,63}}\.){{1,4}}(?:com|net|org|io|cn|us|ai)(?![A-Za-z0-9_(])(?:/{_URL_TEXT}*)?"
)
_MIXED = r"(?=[A-Za-z]{0,40}\d)[A-Za-z0-9]+(?:\.\d[A-Za-z0-9]*)*"
_CODE = rf"(?:[A-Z]{{1,8}}-){{0,4}}{_MIXED}(?:-(?:{_MIXED}|[A-Z]+(?![a-z])))*"
_OPENS_NO_VALUE = r"(?(gap)(?!(?<=[A-Za-z$€£¥])\d))(?(currency)(?!(?<=[$€£¥]) ?\d))"
"""What looks like a unit can be the start of the next value, as in "$30 $25" and "V55 V65"."""
_AMOUNT = (
    rf"(?P<sign>(?<![\w)%°\"/-])(?<!\d )-(?=\d)|(?<=[{HAN}])-(?=\d)|minus |零下 ?)?(?P<percent>百分之)?"
    rf"(?:(?P<currency>{units.CURRENCY}) ?|[vV](?=\d)|(?<=\d)x)?"
    rf"(?:(?P<digits>{numerals.DIGITS})(?!\.?\d)(?: ?(?P<scale>(?:thousand|million|billion|bn)\b|[千百]?万|亿"
    r"|千(?![克米瓦])|(?<=\d)k\b|(?(currency)[KMB]\b|(?!))))?"
    rf"|(?P<words>{numerals.IN_WORDS})|(?P<han>{numerals.IN_HAN})(?<!千(?=[克米瓦])))"
    rf"(?:\+?(?P<gap>[ -])?(?P<unit>{units.UNIT}){_OPENS_NO_VALUE}"
    r"|(?:st|nd|rd|th|x)(?![A-Za-z])|(?![A-Za-z])|(?<![0-9A-Za-z]))"
)
_HINTS = {
    "1": "a an single first once one-time annual annually yearly monthly each every per 单 首 每",
    "2": "both pair dual double twice second couple 双",
    "3": "third triple",
    "4": "fourth quad",
    "5": "fifth",
    "0": "free 免费",
}
"""Words that are no number themselves, but support one."""
_HINTED = {word: value for value, words in _HINTS.items() for word in words.split()}
_CLASSIFIERS = frozenset("个台种款次件位名人张条项只套倍层级路核份家部块颗支根类步点折")
_RANGE = re.compile(r"[-,]? ?(?:[-–—~x×/或和、]|\w{0,2}[至到]|to|by|or|and) ?")
_THOUSANDS = re.compile(r"(\d+(?:\.\d+)?)K")
_SCALE = re.compile(r"\d ?(thousand|million|billion|[千百]?万|亿)")
_NO_CLAIM = re.compile(r"(?<=[.,;。]\[)\d{1,3}\]|(?:(?<=[Tt]he )|(?<=[Tt]hese ))two |(?<=这)两")
"""A footnote's mark, and "the two" for things already named."""
_OPEN_QUOTATION = re.compile(r'(?:“|(?<![^\s(])")[^"“”]{0,200}$')
_MAYBE_INCHES = re.compile(r"[ -](?i:in)\b")
_WORD_BEFORE = re.compile(r"([A-Za-z]+)[ -]$")


@dataclass(frozen=True, slots=True)
class Fact:
    kind: Kind
    value: str
    """The normalized value, which is the same for all of its spellings."""
    text: str
    start: int
    unit: str = ""
    firm: bool = True
    """False for a mere turn of phrase ("one of"), which can support a fact but needs no proof."""
    implies: tuple[str, ...] = ()
    """Other values that it supports, as a date does its year."""
    alias: str = ""
    """Another reading of its value: "USB 3.0" may be "USB3.0", and "10K" may be 10,000."""
    implied_unit: str = ""
    """The unit that a bare number takes from its range ("10 to 20 kg") or its column."""

    @property
    def measure(self) -> str:
        return self.unit or self.implied_unit

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.value, self.alias) if self.alias else (self.value,)

    @property
    def is_count_in_words(self) -> bool:
        return self.kind == "number" and not self.unit and not any(c.isdecimal() for c in self.text)

    def rivals(self, other: "Fact") -> bool:
        """Whether the two differ, and one could stand in the other's place."""
        is_alike = self.kind == other.kind or (self.text + other.text).replace(".", "").isdecimal()
        is_alike = is_alike and (self.unit == other.unit or self.measure == other.measure)
        return is_alike and not self.agrees_with(other)

    def has_value_of(self, other: "Fact") -> bool:
        """Whether the values match.

        Two aliases do not count, since "is 5" and "is 5 million" share theirs.
        """
        return other.value in (*self.spellings, *self.implies) or other.alias == self.value

    def agrees_with(self, other: "Fact") -> bool:
        """Whether this fact supports the other."""
        return self.has_value_of(other) and (not self.unit or not other.unit or self.unit == other.unit)

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_money(self) -> bool:
        return self.unit in units.CURRENCIES


def facts_of(markdown: str) -> list[Fact]:
    return scan(plain(markdown))


def scan(text: str) -> list[Fact]:
    """The facts in a text that is already plain, in order."""
    facts = list(_read(text))
    for index in reversed(range(len(facts) - 1)):
        first, second = facts[index : index + 2]
        between = text[first.end : second.start]
        if _RANGE.fullmatch(between) or (between == ", " and second.implied_unit):
            facts[index : index + 2] = _sharing(first, second)
    return facts


def _sharing(first: Fact, second: Fact) -> tuple[Fact, Fact]:
    """The ends of a range share what is written once: "$10-20", "1 to 4 pm", "3 to 5 million tons"."""
    if first.kind != "number":
        return first, second
    if second.kind == "time" and first.text[0].isdecimal():
        half_of_day = second.text.lstrip("0123456789: ")
        return replace(first, alias=numerals.read_time(f"{first.text} {half_of_day}")), second
    if (scale := _SCALE.search(second.text)) and not _SCALE.search(first.text):
        first = replace(first, alias=f"{(Decimal(first.value) * numerals.SCALES[scale[1]]).normalize():f}")
    if first.is_money and not second.unit:
        return first, replace(second, implied_unit=first.unit)
    return (first if first.unit else replace(first, implied_unit=second.measure)), second


def _read(text: str) -> Iterator[Fact]:
    for match in _scanner().finditer(text):
        found, start = match[0], match.start()
        if match["address"]:
            found = found.rstrip(".:!?'")
            address = re.sub(r"^(?:https?://)?(?:www\.)?", "", unquote(found)).rstrip("/")
            host, slash, path = address.partition("/")
            yield Fact("address", host.lower() + slash + path, found, start, implies=(host.lower(),))
        elif match["date"] and (day := numerals.read_date(found)):
            parts = (day[:7], day[-5:], *(part.lstrip("0") for part in day.split("-")))
            yield Fact("date", day, found, start, implies=parts)
        elif match["time"]:
            time = numerals.read_time(found)
            yield Fact("time", time, found, start, implies=(str(int(re.findall(r"\d+", found)[0])),))
        elif match["amount"]:
            yield _amount(match)
        elif match["hint"]:
            yield Fact("number", _HINTED.get(found.casefold(), "1"), found, start, firm=False)
        else:
            code = re.sub(r"^v(?=\d)|-", "", found.casefold())
            pieces = (
                *found.casefold().split("-"),
                *(piece.lstrip("0") for piece in re.findall(r"-(\d+)", found)),
            )
            thousands = _THOUSANDS.fullmatch(found)
            alias = f"{(Decimal(thousands[1]) * 1000).normalize():f}" if thousands else ""
            yield Fact("code", code, found, start, implies=pieces, alias=alias)


@cache
def _scanner() -> re.Pattern[str]:
    """Compiled on first use, which a run without a model never reaches."""
    hints = "|".join(rf"{word}\b" if word.isascii() else word for word in _HINTED)
    return re.compile(
        rf"(?:(?<![A-Za-z0-9])|(?=[^A-Za-z0-9])|(?<=\dx)(?=\d))(?:(?P<address>{_ADDRESS})|(?P<date>{numerals.DATE})"
        rf"|(?P<time>{numerals.TIME})|(?P<amount>{_AMOUNT})|{_CODE}|(?P<hint>(?i:{hints})))"
    )


def _amount(match: re.Match[str]) -> Fact:
    spelled_unit = match["currency"] or match["unit"] or ("%" if match["percent"] else "")
    if spelled_unit in ('"', "”") and _OPEN_QUOTATION.search(match.string, 0, match.start()):
        spelled_unit = ""
    unit = units.read_unit(spelled_unit) if spelled_unit else ""
    if match["digits"]:
        number, firm = numerals.read_digits(match["digits"]) * numerals.SCALES.get(match["scale"], 1), True
        if spelled_unit == "年" and re.fullmatch(r"[12]\d{3}", match["digits"]):
            unit = ""  # 2024年 is a year's name, not a number of years
    elif match["words"]:
        number = numerals.read_words(match["words"])
        firm = number > 1 or bool(unit)
    else:
        number = numerals.read_han(match["han"])
        counts = match.string[match.end() : match.end() + 1] in _CLASSIFIERS
        firm = (number > 1 and counts) or number > 10 or (bool(unit) and match[0] not in ("一度", "一日"))
    firm = firm and not _NO_CLAIM.match(match.string, match.start())
    value = _spelling(-number if match["sign"] else number, is_quantity=bool(unit or match["scale"]))
    before = _WORD_BEFORE.search(match.string[max(match.start() - 20, 0) : match.start()])
    joined = f"{before[1]}{match['digits']}".casefold() if before and match["digits"] else ""
    implied = "inch" if not unit and _MAYBE_INCHES.match(match.string, match.end()) else ""
    return Fact("number", value, match[0], match.start(), unit, firm, alias=joined, implied_unit=implied)


def _spelling(number: Decimal, *, is_quantity: bool) -> str:
    """$3.10 is $3.1, but version 3.10 is not 3.1."""
    return f"{number.normalize() if is_quantity or number == int(number) else number:f}"
