"""The bounds ("up to") and periods ("a month", "per user") of a value, in English and Chinese.

A qualifier is stated where it stands right beside its value. Elsewhere in the sentence or its labels it is
only suggested: that can support a stated one, but needs no proof itself.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from ingest.restructure.grounding.facts import Fact
from ingest.restructure.grounding.words import HAN

BOUNDS = frozenset({"most", "least", "within"})

_REACH = 60
_BELOW = r"(?:less|fewer|lower|smaller|shorter) than|under|below|[<≤]|[低少小]于|不[到足满]"
_ABOVE = r"(?:more|greater|higher|larger|longer) than|over|above|exceed(?:s|ing)?|[>≥]|超[过出]|[高多大]于"
_NOT = r"(?:(?:\bno|not|n't|\bnever)(?: \w+)? |[不未][得能可会应]?)"
_VERB = rf"(?:(?![的最至不超])[{HAN}]){{0,5}}?"
_BEFORE = {
    "most": rf"{_NOT}(?:{_ABOVE})|{_BELOW}|up[ -]?to|at most|max(?:imum|\.)?(?: of)?"
    rf"|as (?:much|many|long|high) as|(?:最[多高长大]|至多|上限){_VERB}|[可高多长]达",
    "least": rf"{_NOT}(?:{_BELOW})|{_ABOVE}|at least|min(?:imum|\.)?(?: of)?|as (?:low|little|few) as"
    rf"|upwards of|(?:start|begin)(?:s|n?ing)? (?:at|from)|(?:最[少低短小]|至少|起步?价){_VERB}"
    r"|低至|(?<![不未])满",
    "within": "within",
}
_ROUGHLY = r"(?:(?:an?|just|only|about|around|approximately|roughly|an (?:extra|additional)) |大?约 ?)?"
_OR = r" \(?(?:or|and|&) "
_AFTER = {
    "most": rf"{_OR}(?:less|fewer|under|below|lower|younger)\b(?! \w+ than| than)|,? max(?:imum)?(?=[.,;)]|$)"
    r"| ?[及或]?以下",
    "least": rf"\+(?! ?[\d$])|{_OR}(?:more|over|above|up|higher|greater|older|later|newer)\b(?! than| to)"
    r"|,? min(?:imum)?(?=[.,;)]|$)| ?(?:[及或]?以上|或更[高多新]|起(?![诉火因事]))",
    "within": r" ?[以之]?内(?![存置容部核])",
}
_SUGGESTS = {
    "most": r"\b(?:up[ -]?to|max|limit|cap(?:s|ped)?\b|at most|within|(?:less|fewer) than|or less|exceed)"
    r"|最[多高长大]|至多|上限|限[制额]|[可高多长]达|以[下内]|不超过|封顶",
    "least": r"\b(?:min\b|minim|at least|(?:starting|base|entry) (?:\w+ )?(?:price|rate|cost|fee)|lowest"
    r"|more than|(?:or|and) more|exceed|surpass)|最[少低短小]|至少|下限|起[步售价订]|以上|(?<!不)超过",
    "within": r"\b(?:within|window|period|deadline|up to|less than|later than|at most|max)"
    r"|\w-(?:hour|day|week|month|year)|内(?![存置容部核])|期[限为是]|最[多长迟晚]|不超过",
    "business": r"business|work(?:ing)?[ -]?day|working|weekday|工作",
}
_PERIODS = {
    "second": ("second|sec", "", "秒"),
    "minute": ("minute|min", "", "分钟"),
    "hour": ("hour|hr|h", "hourly", "小时"),
    "day": ("day|night", "daily|nightly", "[天日晚]"),
    "week": ("week|wk", "weekly", "周|星期"),
    "month": ("month|mth|mon|mo", "monthly", "月"),
    "quarter": ("quarter|qtr", "quarterly", "季度?"),
    "year": ("year|yr|annum", "yearly|annual(?:ly)?", "年"),
    "user": ("user|seat|person|member|head", "", "用户|人|[席坐]位|账[号户]"),
}
"""For each period: its English nouns, its adverbs and its Chinese nouns."""
_BILLED = r"(?:(?:when |if )?(?:billed|paid|charged) )"
_NOUN = r" (?!(?:and|or|for|with|to|in|on|at|but|is|are)\b)[a-z-]+"
_COUNTED = rf"[{HAN}]{{0,3}}?|(?: of)?{_NOUN}(?:{_NOUN}(?= ?/| per | an? ))??"
"""What may stand between a value and its qualifier, as in "500 text alerts a day"."""
_PER_THING = re.compile(rf"(?: per | ?/ ?)([a-z]{{2,}}|[{HAN}])", re.IGNORECASE)
_RANGE = re.compile(r" ?(?:[-–—~]|(?:up )?to|[至到]) ?")
_LIST = re.compile(rf"(?:{_NOUN}){{0,2}},? ?(?:or|and|[,/或和、]) ?| ?")
_HINTS_BEFORE = {
    "within": re.compile(r"(?i)\b(?:in|ha(?:ve|s)|takes?|took|for|first) (?:\w+ )?$"),
    "least": re.compile(r"(?i)(?:\b(?:from|start\w*|begin\w*)(?: \w+){0,2} |(?:[逾超]|达到?) ?)$"),
    "after": re.compile(r"(?i)\bafter $"),
}
_HINTS_AFTER = {"least": re.compile(r" ?[多余]|[ -]plus\b"), "after": re.compile(r" ?[以之]?后")}
_FROM = re.compile(
    r"(?<!down )(?<!up )(?<!reduced )(?<!discounted )\bfrom:? (?:just |only )?$", re.IGNORECASE
)


@dataclass(slots=True)
class Qualifiers:
    stated: set[str] = field(default_factory=set)
    implied: set[str] = field(default_factory=set)
    """Qualifiers implied by a vaguer word ("in 3 days"), or by the rest of a list ("$10 or $20 a month")."""

    def share(self, others: set[str]) -> None:
        """A value with a period of its own takes none from its list, as in "$10 a month or $100 a year"."""
        self.implied |= others & BOUNDS if self.stated - BOUNDS else others


def read_qualifiers(
    text: str, facts: Sequence[Fact], above: str = "", below: str = ""
) -> tuple[list[Qualifiers], str]:
    """The qualifiers of each fact, and the text that is left without the facts and their qualifiers.

    `above` and `below` are the neighbouring lines, where a price card often has its qualifiers.
    """
    text, shift = f"{above} {text.rstrip('.。')} {below}".rstrip(), len(above) + 1
    edges = [0, *(edge + shift for fact in facts for edge in (fact.start, fact.end)), len(text)]
    between = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    rest, found = between.copy(), [Qualifiers() for _ in facts]
    for index, fact in enumerate(facts):
        if is_quantity(fact):
            before, after = rest[index][-_REACH:], rest[index + 1]
            found[index].implied |= {name for name, hint in _HINTS_BEFORE.items() if hint.search(before)}
            found[index].implied |= {name for name, hint in _HINTS_AFTER.items() if hint.match(after)}
            rest[index] = _take_before(fact, rest[index], found[index].stated)
            rest[index + 1] = _take_after(fact, rest[index + 1], found[index].stated)
    for index, (first, second) in reversed(list(enumerate(pairwise(found)))):
        is_range = _RANGE.fullmatch(rest[index + 1]) or _RANGE.fullmatch(between[index + 1])
        if is_range:
            # In "from $10 up to $20" the words only mark the ends.
            if _FROM.search(between[index][-_REACH:]):
                first.stated.discard("least")
            first.implied.add("least")
            second.implied.add("most")
        if is_range or _LIST.fullmatch(between[index + 1]):
            first.share(second.stated | (second.implied - BOUNDS))
            second.share(first.stated)
    # "For one year" and "a 30-day trial" suggest a qualifier by themselves.
    kept = [fact.text if fact.value == "1" or "-" in fact.text else "" for fact in facts]
    return found, " ".join([*rest, *kept])


def is_quantity(fact: Fact) -> bool:
    """Whether the fact can have a qualifier. A year cannot, and a code such as "4K" can."""
    if fact.kind == "code":
        return fact.text[0].isdecimal()
    return fact.kind == "number" and not (fact.unit in ("", "年代") and "年" in fact.text)


def suggests(text: str, qualifier: str) -> bool:
    if qualifier in _PERIODS:
        nouns, adverbs, chinese = _PERIODS[qualifier]
        pattern = rf"\b(?:{nouns}|{adverbs or nouns})s?\b|{chinese}"
    else:
        pattern = _SUGGESTS.get(qualifier, re.escape(qualifier))
    return re.search(pattern, text, re.IGNORECASE) is not None


def _take_before(fact: Fact, text: str, stated: set[str]) -> str:
    """Adds the qualifiers at the end of `text` to `stated`, and returns the text without them."""
    while found := _before_a_value().search(text, max(len(text) - _REACH, 0)):
        text = text[: found.start()]
        if found.lastgroup in stated:
            break
        stated.add(str(found.lastgroup))
    if fact.is_money and (found := _FROM.search(text)):
        stated.add("least")
        text = text[: found.start()]
    return text


def _take_after(fact: Fact, text: str, stated: set[str]) -> str:
    """Adds the qualifiers at the start of `text` to `stated`, and returns the text without them."""
    stated.update(_inside(fact, text))
    while True:
        if found := _after_a_value().match(text):
            stated.add(str(found.lastgroup))
            text = (found["counted"] or "") + text[found.end() :]
        elif fact.is_money and (found := _PER_THING.match(text)):
            stated.add(found[1].casefold().removesuffix("s"))
            text = text[found.end() :]
        else:
            return text


def _inside(fact: Fact, after: str) -> Iterator[str]:
    """The qualifiers that are part of the value or its unit, as in "5+ years" or "3 business days"."""
    if "+" in fact.text:
        yield "least"
    if re.search("business|working|工作", fact.text, re.IGNORECASE) or re.match(
        r"[ -](?:(?:business|working) hour|work ?day|weekday)", after, re.IGNORECASE
    ):
        yield "business"


@cache
def _before_a_value() -> re.Pattern[str]:
    """Matches a qualifier that ends just before a value. Each group is named after its qualifier."""
    groups = [f"(?P<{name}>{words})" for name, words in _BEFORE.items()]
    for name, (_, adverbs, chinese) in _PERIODS.items():
        price = rf"|(?:{adverbs}) (?:price|fee|cost|rate)(?: [a-z]+){{0,6}} ?(?=:? ?$)" if adverbs else ""
        groups.append(rf"(?P<{name}>(?:每[个位名]?(?:{chinese})(?![每/])|(?:{chinese})[费租]){_VERB}{price})")
    return re.compile(rf"(?:(?<![a-z])|(?![a-z]))(?:{'|'.join(groups)}):? ?{_ROUGHLY}$", re.IGNORECASE)


@cache
def _after_a_value() -> re.Pattern[str]:
    """Matches a qualifier that starts just after a value. Each group is named after its qualifier."""
    groups = [f"(?P<{name}>{words})" for name, words in _AFTER.items()]
    for name, (nouns, adverbs, chinese) in _PERIODS.items():
        adverb = rf"|,? \(?{_BILLED}?(?:{adverbs})\b" if adverbs else ""
        groups.append(
            rf"(?P<{name}>(?: ?/ ?|,? per[ -]| (?:an?|each|every) )(?:{nouns})\b(?!-){adverb}"
            rf"| ?(?:/ ?每?|每)[个位]?(?:{chinese}))"
        )
    return re.compile(rf"(?P<counted>{_COUNTED})(?:{'|'.join(groups)})", re.IGNORECASE)
