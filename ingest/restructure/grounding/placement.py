"""Every value stays with the thing that it describes.

Each mention in the reply should pair up with a mention of the same value in the source. A value has moved
when it and another value's place fit each other better than either fits its rightful partner.
"""

from collections.abc import Iterator, Sequence

from ingest.restructure.grounding.document import ParsedText
from ingest.restructure.grounding.faults import Fault, quote
from ingest.restructure.grounding.surroundings import Mention, Scales
from ingest.restructure.grounding.words import CONNECTING

_MUTUAL = 0.4
"""How clearly a value and a place must prefer each other, the two preferences added."""
_ONE_SIDED = 0.4
"""How clearly a repeated value, as in an FAQ, must prefer a place that is rightly filled elsewhere."""
_LEAST_GAIN = 0.1
"""How much better two values must fit if they changed places."""


def moved_values(source: ParsedText, reply: ParsedText, *, translated: bool) -> Iterator[Fault]:
    given, said = source.mentions, reply.mentions
    scales = Scales.of(given, translated=translated)
    lead = {statement.text for statement in source.context}
    places = (
        p for p in given if p.fact.firm and p.statement.text not in lead and not p.statement.is_optional
    )
    filled_by = {place: partners[0] for place in places if (partners := scales.partners(place, said))}
    for mention in said:
        homes = scales.partners(mention, given)
        if mention.statement.text in lead or _names_its_subject(mention):
            continue
        if not (mention.fact.firm and homes) or homes[0].surroundings == mention.surroundings:
            continue
        if mention.fact.is_count_in_words and mention.fact.value in {"2", *reply.list_lengths}:
            continue
        is_repeat = not any(
            filled_by.get(home) is mention or home.statement.text == mention.statement.text for home in homes
        )
        value, where = quote(mention.fact.text), quote(mention.statement.text)
        if place := _place_taken(mention, homes, filled_by, scales, is_repeat=is_repeat):
            detail = f"{value} in {where}: the page has {quote(place.fact.text)} there"
            yield Fault("moved", detail, mention.fact.text)
        elif is_repeat and not translated and _is_stray(mention, homes):
            yield Fault("moved", f"{value} in {where}: the page says it of something else", mention.fact.text)
    for place, holder in filled_by.items():
        is_shared = all(home.statement is not place.statement for home in scales.partners(holder, given)[:1])
        if is_shared and not translated and _is_stray(place, scales.partners(place, said)):
            detail = f"{quote(place.fact.text)} from {quote(place.statement.text)}"
            yield Fault("dropped", detail, place.fact.text)


def _names_its_subject(mention: Mention) -> bool:
    """A rewrite is asked to repeat the model code that heads a section, and to name it in a question."""
    above = [term for heading in mention.statement.headings for term in heading.terms]
    return mention.fact.kind == "code" and (
        mention.fact.value in above or mention.statement.text.endswith("?")
    )


def _place_taken(
    mention: Mention,
    homes: Sequence[Mention],
    filled_by: dict[Mention, Mention],
    scales: Scales,
    *,
    is_repeat: bool,
) -> Mention | None:
    for place, holder in filled_by.items():
        if not place.fact.rivals(mention.fact):
            continue
        if (drawn := scales.preference(mention, place, homes[0])) <= 0:
            continue
        drawn = min(drawn, *(scales.preference(mention, place, home) for home in homes))
        wanted = scales.preference(place, mention, holder)
        is_mutual = min(drawn, wanted) > 0 and drawn + wanted > _MUTUAL
        as_is = scales.fit(mention, homes[0]) + scales.fit(holder, place)
        exchanged = scales.fit(mention, place) + scales.fit(holder, homes[0])
        is_beside_it = any(fact.agrees_with(place.fact) for fact in mention.statement.facts)
        # A repeat takes its wording from the reply as much as from the page.
        twins = (filled_by[home] for home in homes if home in filled_by)
        echoed = min([drawn, *(scales.preference(mention, holder, twin) for twin in twins)])
        is_one_sided = is_repeat and echoed > _ONE_SIDED and not is_beside_it
        if is_one_sided or (is_mutual and (is_repeat or exchanged > as_is + _LEAST_GAIN)):
            return place
    return None


def _is_stray(mention: Mention, homes: Sequence[Mention]) -> bool:
    """Whether its sentence has nothing in common with the places that the value has in the other text."""
    statement, fact = mention.statement, mention.fact
    if statement.role not in ("sentence", "row") or fact.kind != "number" or fact.is_count_in_words:
        return False
    asked = statement.previous.terms if statement.previous and statement.previous.is_label else []
    labels = (label for clause in statement.clauses for label in clause.labels)
    terms = {*statement.terms, *asked, *labels} - CONNECTING - {fact.value}
    if terms:  # a label or a heading in common is enough, since a bare value has no words of its own
        terms.update(mention.surroundings)
    return bool(terms) and fact.firm and all(terms.isdisjoint(home.surroundings) for home in homes)
