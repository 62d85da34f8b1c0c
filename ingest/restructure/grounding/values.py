"""Every value of the reply is in the source and the other way round, and stays with what it describes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from ingest.restructure.grounding.document import Fault, ParsedText, quote
from ingest.restructure.grounding.facts import Fact
from ingest.restructure.grounding.statements import Statement
from ingest.restructure.grounding.surroundings import Matcher, Mention
from ingest.restructure.grounding.units import CURRENCIES, units_in
from ingest.restructure.grounding.words import CONNECTING

_SECTION_NUMBER = re.compile(r"\d+(?:\.\d+)+")
_TIGHT_TIES = ("/", "-", "–", ":")
_TIES = (*_TIGHT_TIES, " to ", " - ", " – ", "~", "至", "至 ", " 至 ", "到", "到 ", " 到 ", " out of ")

_MUTUAL = 0.4
"""How clearly a value and a place must prefer each other, the two preferences added."""
_ONE_SIDED = 0.4
"""How clearly a repeated value, as in an FAQ, must prefer a place that is rightly filled elsewhere."""
_LEAST_GAIN = 0.1
"""How much better two values must fit if they changed places."""


def invented_values(source: ParsedText, reply: ParsedText) -> Iterator[Fault]:
    for statement in reply.statements:
        for fact in statement.facts:
            if fact.firm and not _is_supported(fact, reply, source):
                yield Fault("invented", f"{quote(fact.text)} is not on the page", fact.text)


def dropped_values(source: ParsedText, reply: ParsedText) -> Iterator[Fault]:
    for statement in source.statements:
        for fact in statement.facts:
            if _must_stay(fact, statement) and not _is_supported(fact, source, reply):
                yield Fault("dropped", f"{quote(fact.text)} from {quote(statement.text)}", fact.text)


def recombined_values(source: ParsedText, reply: ParsedText) -> Iterator[Fault]:
    """Finds fractions, ranges and scores whose two numbers are on the page, but not as that pair."""
    given = [fact for s in (*source.context, *source.statements) for fact in s.facts if fact.firm]
    tied = [(first, second) for first, _, second in _pairs(source)]
    for first, tie, second in _pairs(reply):
        # "Reduced from $599 to $549" may pair two prices that stood apart.
        must_match = tie in _TIGHT_TIES or not first.is_money or _has_pair(tied, second, first)
        if must_match and not _has_pair(pairwise(given), first, second):
            pair = first.text + tie + second.text
            yield Fault("invented", f"{quote(pair)} is not on the page", pair)


def _has_pair(pairs: Iterable[tuple[Fact, Fact]], first: Fact, second: Fact) -> bool:
    return any(one.agrees_with(first) and other.agrees_with(second) for one, other in pairs)


def _pairs(document: ParsedText) -> Iterator[tuple[Fact, str, Fact]]:
    for clause in (clause for statement in document.statements for clause in statement.clauses):
        numbers = (fact for _, fact in clause.facts if fact.firm and fact.kind in ("number", "time"))
        for first, second in pairwise(numbers):
            yield from (
                (first, tie, second) for tie in _TIES if first.text + tie + second.text in clause.text
            )


def _must_stay(fact: Fact, statement: Statement) -> bool:
    numbers_a_section = (
        statement.role == "heading" and not fact.start and _SECTION_NUMBER.fullmatch(fact.text)
    )
    return fact.firm and not statement.is_optional and not numbers_a_section


def _is_supported(fact: Fact, own: ParsedText, other: ParsedText) -> bool:
    if fact.is_count_in_words and fact.value in own.list_lengths | other.list_lengths:
        return True
    return any(_has_the_unit(fact.unit, *match, other) for match in other.same_value(fact))


def _has_the_unit(unit: str, match: Fact, statement: Statement, document: ParsedText) -> bool:
    """Whether the match has this unit.

    A bare number's unit may be nearby ("Weight in kg: 3"), and its currency anywhere on the page.
    """
    if not unit or unit in (match.unit, match.implied_unit):
        return True
    if match.kind != "number" or match.unit:
        return False
    nearby = (statement, *statement.headings[-1:])
    taken = {fact.unit for near in nearby for fact in near.facts}
    named = document.units if unit in CURRENCIES else units_in(" ".join(near.text for near in nearby))
    return unit in named - taken


def moved_values(source: ParsedText, reply: ParsedText, *, translated: bool) -> Iterator[Fault]:
    """Each mention in the reply should pair up with a mention of the same value in the source.

    A value has moved when it and another value's place fit each other better than either fits its own.
    """
    given, said = source.mentions, reply.mentions
    matcher = Matcher.of(given, translated=translated)
    context = {statement.text for statement in source.context}
    places = (
        p for p in given if p.fact.firm and p.statement.text not in context and not p.statement.is_optional
    )
    filled_by = {place: partners[0] for place in places if (partners := matcher.partners(place, said))}
    for mention in said:
        origins = matcher.partners(mention, given)
        if mention.statement.text in context or _names_its_subject(mention):
            continue
        if not (mention.fact.firm and origins) or origins[0].surroundings == mention.surroundings:
            continue
        if mention.fact.is_count_in_words and mention.fact.value in {"2", *reply.list_lengths}:
            continue
        is_repeat = not any(
            filled_by.get(origin) is mention or origin.statement.text == mention.statement.text
            for origin in origins
        )
        value, where = quote(mention.fact.text), quote(mention.statement.text)
        if place := _place_taken(mention, origins, filled_by, matcher, is_repeat=is_repeat):
            detail = f"{value} in {where}: the page has {quote(place.fact.text)} there"
            yield Fault("moved", detail, mention.fact.text)
        elif is_repeat and not translated and _is_unrelated(mention, origins):
            yield Fault("moved", f"{value} in {where}: the page says it of something else", mention.fact.text)
    for place, holder in filled_by.items():
        is_shared = all(
            origin.statement is not place.statement for origin in matcher.partners(holder, given)[:1]
        )
        if is_shared and not translated and _is_unrelated(place, matcher.partners(place, said)):
            detail = f"{quote(place.fact.text)} from {quote(place.statement.text)}"
            yield Fault("dropped", detail, place.fact.text)


def _names_its_subject(mention: Mention) -> bool:
    """Whether this is a model code in a question or from a heading, which a rewrite is asked to repeat."""
    above = [term for heading in mention.statement.headings for term in heading.terms]
    return mention.fact.kind == "code" and (
        mention.fact.value in above or mention.statement.text.endswith("?")
    )


def _place_taken(
    mention: Mention,
    origins: Sequence[Mention],
    filled_by: dict[Mention, Mention],
    matcher: Matcher,
    *,
    is_repeat: bool,
) -> Mention | None:
    """The source's mention of another value, in whose place the reply has put this one.

    None if it has not.
    """
    for place, holder in filled_by.items():
        if not place.fact.rivals(mention.fact):
            continue
        if (drawn := matcher.preference(mention, place, origins[0])) <= 0:
            continue
        drawn = min(drawn, *(matcher.preference(mention, place, origin) for origin in origins))
        wanted = matcher.preference(place, mention, holder)
        is_mutual = min(drawn, wanted) > 0 and drawn + wanted > _MUTUAL
        as_is = matcher.fit(mention, origins[0]) + matcher.fit(holder, place)
        exchanged = matcher.fit(mention, place) + matcher.fit(holder, origins[0])
        is_beside_it = any(fact.agrees_with(place.fact) for fact in mention.statement.facts)
        # A repeat takes its wording from the reply as much as from the page.
        twins = (filled_by[origin] for origin in origins if origin in filled_by)
        echoed = min([drawn, *(matcher.preference(mention, holder, twin) for twin in twins)])
        is_one_sided = is_repeat and echoed > _ONE_SIDED and not is_beside_it
        if is_one_sided or (is_mutual and (is_repeat or exchanged > as_is + _LEAST_GAIN)):
            return place
    return None


def _is_unrelated(mention: Mention, origins: Sequence[Mention]) -> bool:
    """Whether its sentence has nothing in common with the places that the value has in the other text."""
    statement, fact = mention.statement, mention.fact
    if statement.role not in ("sentence", "row") or fact.kind != "number" or fact.is_count_in_words:
        return False
    asked = statement.previous.terms if statement.previous and statement.previous.is_label else []
    labels = (label for clause in statement.clauses for label in clause.labels)
    terms = {*statement.terms, *asked, *labels} - CONNECTING - {fact.value}
    if terms:  # a label or a heading in common is enough, since a bare value has no words of its own
        terms.update(mention.surroundings)
    return bool(terms) and fact.firm and all(terms.isdisjoint(origin.surroundings) for origin in origins)
