"""The questions and answers in a page's JSON-LD that its body lacks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ingest.extract.head.json_ld import Thing, children, text_at, texts_at, types_of

_HOLDERS = ("mainEntity", "hasPart", "subjectOf", "itemListElement", "item")
_DEEPEST = 5
_MOST_PLACES = 200


def questions_of(things: Sequence[Thing]) -> list[tuple[str, str, bool]]:
    """Each once, with its answer and whether that was accepted. Suggested answers count where none was."""
    found: dict[tuple[str, str, bool], None] = {}
    for thing in _questions(things):
        question = text_at(thing, "name") or text_at(thing, "text")
        accepted = _answers(thing, "acceptedAnswer")
        for answer in accepted or _answers(thing, "suggestedAnswer") if question else ():
            found[question, answer, bool(accepted)] = None
    return list(found)


def _questions(things: Iterable[Thing], depth: int = 0) -> Iterator[Thing]:
    for thing in things if depth < _DEEPEST else ():
        if "Question" in types_of(thing):
            yield thing
        else:
            yield from _questions((inner for key in _HOLDERS for inner in children(thing, key)), depth + 1)


def _answers(question: Thing, key: str) -> list[str]:
    is_bare = isinstance(question.get(key), str)
    return texts_at(question, key if is_bare else f"{key}.text")


class WordIndex:
    """Finds a run of words by its rarest one, so that a thousand answers do not each scan the whole body."""

    def __init__(self, words: list[str]) -> None:
        self._words = words
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, word in enumerate(words):
            self._places[word].append(place)

    def __contains__(self, run: list[str]) -> bool:
        if not run:
            return True
        offset = min(range(len(run)), key=lambda at: len(self._places[run[at]]))
        starts = (place - offset for place in self._places[run[offset]][:_MOST_PLACES] if place >= offset)
        return any(self._words[start : start + len(run)] == run for start in starts)
