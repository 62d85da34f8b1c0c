"""Collects the text of the paragraph that the walk is in."""

from ingest.extract.markdown.spacing import SEAM, collect_garbage


class InlineText:
    """A link or a strike-out may be open across several paragraphs, so each is closed and reopened."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self._linked = 0
        self._link_start: int | None = None
        self._strike_start: int | None = None

    @property
    def recent(self) -> str:
        return "".join(self.pieces[-6:])

    def open_link(self) -> None:
        self.close_link()
        self._link_start = len(self.pieces)

    def close_link(self) -> str:
        """Returns the link's text."""
        if self._link_start is None:
            return ""
        text = "".join(self.pieces[self._link_start :]).strip()
        self._linked += len(text)
        self._link_start = None
        return text

    def open_strike(self) -> bool:
        """False if the text is struck out already."""
        if self._strike_start is not None:
            return False
        self._strike_start = len(self.pieces)
        return True

    def close_strike(self) -> None:
        raw = "".join(self.pieces[self._strike_start :])
        if text := " ".join(collect_garbage(raw).split()):
            before, after = " " * raw[0].isspace(), " " * raw[-1].isspace()
            self.pieces[self._strike_start :] = [f"{SEAM}{before}~~{text}~~{after}{SEAM}"]
        self._strike_start = None

    def take(self) -> tuple[str, int]:
        """The text so far, and how much of it is linked. The line starts afresh."""
        if self._link_start is not None:
            self.close_link()
            self._link_start = 0
        if self._strike_start is not None:
            self.close_strike()
            self._strike_start = 0
        text, linked = collect_garbage("".join(self.pieces)), self._linked
        self.pieces.clear()
        self._linked = 0
        return text, min(linked, len(text))
