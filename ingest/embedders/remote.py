"""What the remote embedders share: fitting texts to a model's window, and checking what comes back."""

import re
from collections.abc import Awaitable, Callable, Sequence
from itertools import accumulate

from ingest.core.errors import BlockedError, PermanentError, TransientError
from ingest.embedders.base import Embedded, split_to_fit

_Send = Callable[[Sequence[str]], Awaitable[Embedded]]
"""Gives the service's vectors, not yet checked or normalised."""
_CHEAP_RUN = re.compile(r" ?[A-Za-z]{1,4}")


def joined(replies: Sequence[Embedded]) -> Embedded:
    return Embedded([v for reply in replies for v in reply.vectors], sum(reply.tokens for reply in replies))


async def embed_whole(texts: Sequence[str], send: _Send, *, window: int, width: int | None) -> Embedded:
    """Services cut a text at `window` tokens in silence, so a longer one gets the mean of its pieces."""
    if not texts:
        return Embedded([])
    if not all(map(str.strip, texts)):
        raise PermanentError("An empty text cannot be embedded.")
    groups = [[text] if len(text) <= window else split_to_fit(text, window, _most_tokens) for text in texts]
    pieces = [piece for group in groups for piece in group]
    rows = await send(pieces)
    _check_shape(rows.vectors, len(pieces), width)
    return Embedded(_unit_means(rows.vectors, groups), rows.tokens)


def _most_tokens(text: str) -> int:
    """Errs high: every digit, mark and Chinese character is a token, and so are up to four letters."""
    return len(_CHEAP_RUN.sub("x", text))


def _check_shape(vectors: Sequence[bytes], count: int, width: int | None) -> None:
    if len(vectors) != count:
        raise TransientError(f"The embedding service returned {len(vectors)} vectors for {count} texts.")
    sizes = set(map(len, vectors))
    size = sizes.pop()
    if sizes or not size or size % 4:
        raise TransientError("The embedding service returned empty vectors, or vectors of several widths.")
    if width not in (None, size // 4):
        raise BlockedError(
            f"The embedding model returned vectors {size // 4} wide, not {width}. "
            f"Set `embed.dimensions` to {size // 4}, or leave it out."
        )


def _unit_means(vectors: Sequence[bytes], groups: Sequence[Sequence[str]]) -> list[bytes]:
    import numpy as np

    matrix = np.frombuffer(b"".join(vectors), "<f4").reshape(len(vectors), -1)
    if len(groups) < len(vectors):
        shares = np.array([[len(piece) / sum(map(len, group))] for group in groups for piece in group], "<f4")
        matrix = np.add.reduceat(matrix * shares, list(accumulate(map(len, groups[:-1]), initial=0)))
    lengths = np.linalg.norm(matrix, axis=1, keepdims=True)
    if not (np.isfinite(lengths).all() and lengths.all()):
        raise PermanentError("The embedding model returned a vector that is all zeros, or not a number.")
    return [row.tobytes() for row in (matrix / lengths).astype("<f4")]
