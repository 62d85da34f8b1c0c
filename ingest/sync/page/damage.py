"""Whether a page's new text looks like damage, judged against its last version or else against the index."""

import re
from collections.abc import Iterable

from ingest.core.text import Extracted
from ingest.state.causes import Cause, Reason
from ingest.state.page import Stage, Task
from ingest.sync.page.job import Job

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n")
_IMAGE = re.compile(r"!\[[^\[\]\n]*\]\([^()\n]*\)\s*")
"""Other tools, and earlier releases, index each image's address. That can be most of a page's length."""
_WORD = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+")


async def find_damage(job: Job, text: Extracted) -> Cause | None:
    page, length = job.page, len(text.markdown)
    if page.task == Task.PUBLISH_HELD or job.run.request.accept:
        return None
    lacks_selector = text.selector_matched is False
    if page.version:
        old_length, selector_lost = page.length, lacks_selector and bool(page.selector_matched)
    elif page.confirmed_ids and (lacks_selector or 2 * length < page.chunks * job.run.config.chunk.size):
        job.stage = Stage.STORE  # if this read fails, the index is at fault
        old = _own_text(await job.shared.index.texts_of(sorted(page.confirmed_ids)))
        job.stage = Stage.EXTRACT
        old_length, selector_lost = len(old), lacks_selector and _lacks_most_words(text.markdown, old)
    else:
        return None
    if selector_lost:
        return Reason.SELECTOR_LOST.of(job.run.config.extract.selector)
    return Reason.SHRANK.of(old_length, length) if 2 * length < old_length else None


def _own_text(chunks: Iterable[str]) -> str:
    """Less what chunking and the model may have added: breadcrumbs, overlaps, headings and questions."""
    bodies = (_IMAGE.sub("", chunk.partition("\n\n")[2] or chunk) for chunk in chunks)
    sentences = dict.fromkeys(part.strip() for body in bodies for part in _SENTENCE_END.split(body))
    return " ".join(s for s in sentences if s and not s.startswith("#") and not s.endswith(("?", "？")))


def _lacks_most_words(new: str, old: str) -> bool:
    words = set(_WORD.findall(old.casefold()))
    return 2 * len(words - set(_WORD.findall(new.casefold()))) > len(words)
