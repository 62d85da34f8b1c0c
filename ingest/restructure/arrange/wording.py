"""Checks the model's own words. A heading or a question may name a subject, but state nothing."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from ingest.core.prompts import estimate_tokens
from ingest.restructure.arrange.vocabulary import (
    claims_in,
    is_generic,
    is_ordinary,
    names_in,
    synonyms_for,
    without_topics,
)
from ingest.restructure.excerpts import terms_in
from ingest.restructure.grounding.facts import Fact, scan
from ingest.restructure.grounding.words import HAN, clauses_of, is_negated, plain, words_of, yes_or_no

_MOST_TOKENS_IN_A_HEADING = 26
_MOST_TOKENS_IN_A_QUESTION = 45
_MARKUP = re.compile(r"[<>\[\]{}`|\\*]|~~|__|&#?\w+;|^[-+=#>@]|^\d+[.)] ")
_SENTENCE_END = re.compile(r"[!?。;]|(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!\bvs)(?<!\.[a-z])\.(?=\s|$)")
_HAN_RUN = re.compile(f"[{HAN}]+")
_WORD = re.compile(rf"[^\W_{HAN}]+\+?")
_DOMAIN = re.compile(r"\w[\w-]*(?:\.[a-z]{2,})+|[@/]\w{3,}/\S*|@\w+")
_ASKS = re.compile(
    r"(?:who|what|when|where|why|which|how)\b|.*(?:如何|怎[么样]|什么|哪|多[少久长]|\?$)", re.I
)
_ASKS_WHY = re.compile(r"\bwhy\b(?! \S+ my\b)|how come|为[什何]么?(?!么|我的)", re.IGNORECASE)
"""A why question assumes what it asks about, unless that is the customer's own trouble."""
_ASKS_WHAT_IS_INCLUDED = re.compile(
    r"what(?:'s| is| does| comes)\b|.*包[括含]了?(?:哪些|什么)", re.IGNORECASE
)
_ASKS_WHICH = re.compile(r"which\b|.*哪", re.IGNORECASE)
_COMPARISON = re.compile(r"[a-z]+(?:est|er)|[最更].+", re.IGNORECASE)
_DENIED_IN_CHINESE = re.compile(rf"(?<=不)(?:可以?|能|支持|提供|适用于?)[{HAN}]{{2}}")
_ASKS_YES_OR_NO = re.compile(r"(?:is|are|do|does|can|will)\b|.*(?:是否|吗\?$)", re.IGNORECASE)
_VERB = re.compile(
    r"\b(?:is|are|was|were|has|have|does|can|will|must|should)\b|\b(?:we|you|it|they) \w"
    r"|\b(?:works|comes|supports|ships|costs|covers|lasts|fits|needs|requires|runs|beats|makes) (?!and\b)\w",
    re.IGNORECASE,
)


class Source:
    """What a heading or a question may draw on."""

    def __init__(self, section: str, title: str, path: Sequence[str]) -> None:
        self.section = plain("\n".join([*path, section]))
        self.title = plain(title)
        self.text = f"{self.title}\n{self.section}"

    @cached_property
    def facts(self) -> list[Fact]:
        return [fact for line in self.text.split("\n") for fact in scan(line)]

    @cached_property
    def spellings(self) -> set[str]:
        """Each word in lower case, with and without a plus or a plural."""
        words = {word.casefold() for word in _WORD.findall(self.text)}
        return {form for w in words for form in (w, w.rstrip("+"), w.removesuffix("s"), f"{w}s")}

    @cached_property
    def clauses(self) -> list[str]:
        return [clause for line in self.section.split("\n") for clause in clauses_of(line)]


def fault_in_heading(heading: str, source: Source) -> str | None:
    """Why the heading must be left out, or None if it may stay."""
    text = plain(heading)
    is_sentence = _ends_a_sentence(text.removesuffix("?"), source)
    if is_sentence or not _is_one_line(heading, _MOST_TOKENS_IN_A_HEADING):
        return "it is not one short line"
    if _VERB.search(text) and not _ASKS.match(text) and not _is_said(text, source):
        return "it is a statement that the section does not make"
    if not is_negated(text) and any(denied in text for denied in _DENIED_IN_CHINESE.findall(source.section)):
        return "the section says the opposite"
    # Chinese has no capitals, so any word that is neither the page's nor a usual topic may be a name.
    return _fault(text, source, denials=True) or _lacking(next(_unknown_han_words(text, source), None))


def fault_in_question(question: str, source: Source) -> str | None:
    text = plain(question)
    is_question = text.endswith("?") and not _ends_a_sentence(text[:-1], source)
    if not (is_question and _is_one_line(question, _MOST_TOKENS_IN_A_QUESTION)):
        return "it is not one short question"
    # "Can I use it without Wi-Fi?" denies nothing, but "Why is there no warranty?" does.
    return _fault(text, source, denials=bool(_ASKS_WHY.search(text)))


def _is_one_line(text: str, most_tokens: int) -> bool:
    is_text = text.replace("\u3000", " ").replace("\xa0", " ").isprintable() and not _MARKUP.search(text)
    return is_text and estimate_tokens(text) <= most_tokens and any(map(str.isalpha, text))


def _ends_a_sentence(text: str, source: Source) -> bool:
    """Whether a sentence ends in the text.

    The mark in a name from the title, as in "Yahoo! Mail", ends none.
    """
    marks = ((mark, text[: mark.end()].split()[-1]) for mark in _SENTENCE_END.finditer(text))
    return any(mark[0] == "?" or f"{word} " not in source.title for mark, word in marks)


def _fault(text: str, source: Source, *, denials: bool) -> str | None:
    if claim := next(_new_claims(text, source, denials=denials), None):
        return f"the section does not say “{claim}” of this"
    return _lacking(next(_new_facts(text, source), None) or next(_new_names(text, source), None))


def _lacking(word: str | None) -> str | None:
    return word and f"the section lacks “{word}”"


def _new_facts(text: str, source: Source) -> Iterator[str]:
    periods = [claim[0] for kind, claim in claims_in(text) if kind in ("monthly", "yearly")]
    for fact in (fact for fact in scan(text) if fact.text not in periods):
        is_figure_of_speech = not fact.firm and fact.value in ("0", "1")  # "a", "first", "一下"
        if not is_figure_of_speech and not any(_supports(known, fact) for known in source.facts):
            yield fact.text
    yield from (
        address for address in _DOMAIN.findall(text) if address.casefold() not in source.text.casefold()
    )


def _supports(known: Fact, fact: Fact) -> bool:
    """Whether a fact on the page supports a new one. 30 days is not $30, and "a" is not the number 1."""
    has_unit = not fact.unit or fact.unit == known.measure
    return known.has_value_of(fact) and has_unit and (known.firm or not fact.firm)


def _new_names(text: str, source: Source) -> Iterator[str]:
    yield from (name for name in names_in(text) if name.casefold() not in source.text.casefold())
    words = [word for word in _WORD.findall(text) if word[0].isalpha()]
    checked = " ".join([*(fact.text for fact in scan(text)), *(claim[0] for _, claim in claims_in(text))])
    is_chinese = _HAN_RUN.search(text) is not None
    is_title_case = not any(word.islower() and words_of(word) and len(word) > 4 for word in words)
    for index, word in enumerate(words):
        if word.casefold() in source.spellings or word in ("I", "FAQ", "FAQs", *_WORD.findall(checked)):
            continue
        if is_chinese or word[1:] != word[1:].lower():
            yield word
        elif word[0].isupper():
            # Where any word would have a capital, only the list of ordinary words tells it from a name.
            is_ambiguous = index == 0 or is_title_case or f": {word}" in text
            if not (is_ambiguous and is_ordinary(word)):
                yield word


def _unknown_han_words(text: str, source: Source) -> Iterator[str]:
    for run in _HAN_RUN.findall(text):
        known = {at for i in range(len(run) - 1) if run[i : i + 2] in source.text for at in (i, i + 1)}
        rest = "".join(" " if at in known else c for at, c in enumerate(without_topics(run)))
        yield from (word for word in rest.split() if len(word) > 1 and not set(word) <= set(source.text))


def _new_claims(text: str, source: Source, *, denials: bool) -> Iterator[str]:
    for kind, claim in claims_in(text):
        if not _is_what_is_asked(kind, claim) and not _is_supported(kind, claim, source):
            yield claim[0]
    if denials and is_negated(text):
        words = set(words_of(text)) - set(words_of(source.title))
        denied = {word for clause in source.clauses if is_negated(clause) for word in words_of(clause)}
        if not denied or not all(word in denied or is_generic(word) for word in words):
            yield text


def _is_what_is_asked(kind: str, claim: re.Match[str]) -> bool:
    """Whether it is left open what the claim is true of: "What's in the box", "Which is cheapest?"."""
    if kind == "included":
        is_adjective = re.match(r" (?!in |with )[a-z]", claim.string[claim.end() :]) is not None
        return _ASKS_WHAT_IS_INCLUDED.match(claim.string) is not None and not is_adjective
    return bool(_ASKS_WHICH.match(claim.string) and _COMPARISON.fullmatch(claim[0]))


def _is_supported(kind: str, claim: re.Match[str], source: Source) -> bool:
    """Whether some clause makes the claim of the same thing.

    "Free shipping" does not support "free returns".
    """
    text = claim.string
    subject, is_predicate = _subject_of(kind, claim, source)
    # "Is delivery free?" may have a customer's word for the subject, and the answer may be no.
    is_open = is_predicate and _ASKS_YES_OR_NO.match(text) is not None
    if is_open and subject.isdisjoint(words_of(source.text)):
        subject = set()
    kinds = {kind, "separate"} if is_open and kind == "included" else {kind}
    return any(
        other in kinds and (is_open or _denies(clause, found) == _denies(text, claim))
        for clause in [*source.clauses, *([source.title] if subject else [])]
        if not subject or not subject.isdisjoint(terms_in(clause))
        for other, found in claims_in(clause)
    )


def _subject_of(kind: str, claim: re.Match[str], source: Source) -> tuple[set[str], bool]:
    """The word that a claim is made of, if any, and whether the claim comes after it."""

    def names_something(word: str) -> bool:
        return not is_generic(word) or kind in ("free", "unlimited", "lifetime")  # as in "free accessories"

    following = re.match(rf"[- ]?(?:的?[{HAN}]{{2}}|[A-Za-z]+)", claim.string[claim.end() :])
    if following and (after := words_of(following[0])):
        return {*filter(names_something, after), *synonyms_for(following[0])}, False
    before = list(filter(names_something, words_of(claim.string[: claim.start()])))
    # The page's subject goes without saying, but what is sold separately is something else.
    title = set() if kind == "separate" else set(words_of(source.title))
    return set([word for word in before if word not in title][-1:]), True


def _denies(clause: str, claim: re.Match[str]) -> bool:
    cells = re.split(r"[:|]", clause[claim.end() :])
    return is_negated(clause[: claim.start()]) or any(yes_or_no(cell) is False for cell in cells)


def _is_said(text: str, source: Source) -> bool:
    words = set(words_of(text)) - set(words_of(source.title))
    return any(words <= set(words_of(c)) and is_negated(c) == is_negated(text) for c in source.clauses)
