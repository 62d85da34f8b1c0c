"""A page's text on its way from extraction to chunks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Generic, Literal, TypeVar

FieldValue = str | int | float | bool | list[str]
EditKind = Literal["heading", "question", "faq", "layout", "drop"]
T_co = TypeVar("T_co", covariant=True)

MIN_TEMPLATE_SAMPLE = 10
"""Fewer pages than this cannot show which blocks a site repeats."""


@dataclass(frozen=True, slots=True)
class AnchorSpan:
    """A span of Markdown that can be linked to or named: a heading's line, or a whole definition.

    Kept beside the text rather than in it, so that neither a model nor a reader sees markup for it.
    """

    start: int
    end: int
    anchor: str = ""
    """The fragment that leads there, without `#`. A heading's holds until the next heading."""
    term: str = ""
    """For a definition, its term as plain text. The span starts at the term's own line, and may nest.

    A heading that a model added is marked as a definition, because it too ends at a stated place.
    """


@dataclass(frozen=True, slots=True)
class Question:
    """A customer's question, and the span of Markdown that answers it."""

    text: str
    start: int
    end: int
    at: int
    """The likeliest place of the answer, for a span that is too long for one chunk."""

    @staticmethod
    def as_stored(text: str) -> str:
        """What a question adds to the end of its chunk."""
        return f"\n\nQ: {text}"


@dataclass(frozen=True, slots=True)
class Picture:
    """An image of the body, or a scanned page. Kept beside the text, since its address is no part of that."""

    LEAST_WIDTH: ClassVar = 400
    LEAST_HEIGHT: ClassVar = 150
    MARK: ClassVar = "(Read from a picture)"

    address: str = ""
    """Empty for a scanned page."""
    alt: str = ""
    width: int = 0
    height: int = 0
    """As the markup states them, or 0."""
    decorative: bool = False
    """Its markup calls it a logo, a banner, a slide or the like, or it links to another page."""
    leads: bool = False
    """Whether it stands before the text that it goes with, as in a card."""
    at: int = 0
    """The offset of a character of that text, or of its own alt text."""
    path: tuple[str, ...] = ()
    anchor: str = ""
    alone: bool = False
    """Its section has next to no text, so what that has to say is probably in the picture."""
    text: str = ""
    """What the model read in it."""

    @property
    def as_text(self) -> str:
        """How its alt text is written in the page's text."""
        return f"[image: {self.alt}]"

    @property
    def may_be_large(self) -> bool:
        return not (0 < self.width < self.LEAST_WIDTH or 0 < self.height < self.LEAST_HEIGHT)


@dataclass(frozen=True, slots=True)
class Passage:
    """Markdown, with its place in the page."""

    markdown: str
    path: tuple[str, ...] = ()
    """The headings and terms that are open where it starts, outermost first, without the page's title."""
    anchor_spans: tuple[AnchorSpan, ...] = ()
    anchor: str = ""
    """The anchor that holds where it starts."""
    offset: int = field(default=0, compare=False)
    """Where it starts in the page's Markdown."""
    questions: tuple[Question, ...] = ()
    breaks: tuple[int, ...] = ()
    """Offsets that no chunk may cross, because the text there would seem to be under the heading before."""
    pictures: tuple[Picture, ...] = ()


@dataclass(frozen=True, slots=True)
class Verdict:
    """Why a response is not the page that was asked for."""

    kind: Literal[
        "challenge",
        "login",
        "gate",
        "maintenance",
        "not_found",
        "script_shell",
        "unfilled",
        "placeholder",
        "empty",
    ]
    reason: str
    """The cause and the remedy."""
    certain: bool = True
    """A doubtful page is indexed, unless `fetch.judge` has a model decide against it."""


@dataclass(frozen=True, slots=True)
class Extracted:
    title: str
    markdown: str
    """The main body alone."""
    landmarks: tuple[AnchorSpan, ...] = ()
    """Its anchor spans, under the name that they are stored by."""
    head_facts: str = ""
    """What only the head says (description, SKU, price, FAQ), as Markdown under a top-level heading."""
    language: str = ""
    product_name: str = ""
    """From JSON-LD."""
    canonical: str = ""
    noindex: bool = False
    selector_matched: bool | None = None
    """None where no selector applies."""
    field_texts: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """What each field's selector or JSON-LD path found, not yet typed."""
    links: tuple[str, ...] = ()
    verdict: Verdict | None = None
    scanned_pages: tuple[int, ...] = ()
    """The pages of a PDF that are only pictures, numbered from 1."""
    pictures: tuple[Picture, ...] = ()
    published: str = ""
    """The page's own date, as YYYY-MM-DD."""

    @property
    def passage(self) -> Passage:
        """All that is to be indexed."""
        markdown = "\n\n".join(filter(None, (self.markdown, self.head_facts)))
        return Passage(markdown, (), self.landmarks, pictures=self.pictures)


@dataclass(frozen=True, slots=True)
class Refusal:
    """A model's reply that was kept out of the index."""

    model: str
    reply: str
    reasons: tuple[str, ...]
    facts: tuple[str, ...] = ()
    """The offending values, spelled as in the reply or the source, so that a viewer can mark them."""


@dataclass(frozen=True, slots=True)
class PartResult(Generic[T_co]):
    """What the models made of one part of a page."""

    value: T_co
    model: str | None = None
    """Whose reply `value` is. None means that no reply was used."""
    refusals: tuple[Refusal, ...] = ()
    provisional: bool = False
    """A model that might have done better was unavailable, so a later run tries again."""

    @property
    def fell_back(self) -> bool:
        return self.model is None and bool(self.refusals)


@dataclass(frozen=True, slots=True)
class Edit:
    """One thing that a model's plan asked for, and whether it was done."""

    kind: EditKind
    text: str
    """The heading, the question, the FAQ's title, the layout's name or the block to drop."""
    start: int
    end: int
    """Its span in the restructured text. That is empty for a drop, and for what was left out."""
    left_out: str = ""
    """Why it was not done."""


@dataclass(frozen=True, slots=True)
class Restructured:
    passages: tuple[Passage, ...]
    """What is cut into chunks."""
    text: str
    """What the mirror shows."""
    parts: tuple[PartResult[object], ...] = ()
    edits: tuple[Edit, ...] = ()
    pictures: tuple[Picture, ...] = ()
    """With their places in `text`."""

    @classmethod
    def as_extracted(cls, page: Extracted) -> "Restructured":
        return cls((page.passage,), page.passage.markdown, pictures=page.pictures)


@dataclass(frozen=True, slots=True)
class FieldValues:
    values: Mapping[str, FieldValue] = field(default_factory=dict)
    problems: tuple[str, ...] = ()
    """Required fields that stayed empty, and why."""
    provisional: bool = False


@dataclass(frozen=True, slots=True)
class Chunk:
    text: str
    """As stored: by default it starts with the title and the heading path."""
    path: tuple[str, ...] = ()
    anchor: str = ""
    images: tuple[str, ...] = ()
    """The addresses of its pictures."""
    core: tuple[tuple[int, int], ...] = ()
    """The spans of `text` that it is found by. Without any, that is all of it."""
