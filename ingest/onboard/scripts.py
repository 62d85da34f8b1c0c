"""Notices pages that have their text only once JavaScript has run."""

from collections import Counter
from collections.abc import Sequence

from ingest.extract.verdicts.rules import read_clues
from ingest.onboard.sampling import Sample

_THIN = 300
_NOTABLE_GAIN = 100


def is_shell(sample: Sample) -> bool:
    return bool(sample.text.verdict and sample.text.verdict.kind == "script_shell")


def suspects(samples: Sequence[Sample]) -> list[Sample]:
    """Plain shells first, then pages with scripts that say little, or the same as another."""
    said = Counter(text for _, text in {(s.response.url, s.text.markdown) for s in samples})

    def is_doubtful(sample: Sample) -> bool:
        says_nothing_new = len(sample.text.markdown) < _THIN or said[sample.text.markdown] > 1
        return sample.is_html and says_nothing_new and read_clues(sample.tree()).scripts

    return [*filter(is_shell, samples), *(s for s in samples if not is_shell(s) and is_doubtful(s))]


def says_more(rendered: Sample, served: Sample) -> bool:
    if rendered.objection:
        return False
    before = set(served.text.markdown.splitlines())
    gain = sum(len(line) for line in rendered.text.markdown.splitlines() if line not in before)
    return is_shell(served) or gain >= _NOTABLE_GAIN
