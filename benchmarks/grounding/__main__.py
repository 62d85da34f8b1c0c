"""Seeded faults caught, and faithful rewrites refused, by the grounding check.

    python -m benchmarks.grounding DATA_FOLDER [--half tuning] [--join N] [--misses]

The folder holds `extraction/pages.jsonl.xz` (WCXB) and `retrieval/zh-pages.json` (XQuAD). The other sources
are Debian's python3.11-doc, postgresql-doc-15 and debian-reference-zh-cn.
"""

import argparse
import random
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks.grounding.cases import Case, joined, load_cases
from benchmarks.grounding.seeding import OF_FACTS, OF_PROSE, Seeder
from ingest.restructure.grounding.check import check_rewrite

_FAULTS_PER_KIND = 8
_LANGUAGES = ("English", "Chinese")

Outcomes = list[tuple[str, bool]]
"""Each reply's language, and whether it was refused."""


def reasons(case: Case, reply: str) -> list[str]:
    return [fault.reason for fault in check_rewrite(case.source, reply, context=[case.title])]


def seeded(cases: Sequence[Case], seeder: Seeder, show_misses: bool) -> Outcomes:
    outcomes = []
    for case in cases:
        replies = list(seeder(case))
        for reply in random.Random(case.name).sample(replies, min(_FAULTS_PER_KIND, len(replies))):
            outcomes.append((case.language, caught := bool(reasons(case, reply))))
            if show_misses and not caught:
                print(f"MISSED {seeder.__name__}: {difference(case.rewrite, reply)}")
    return outcomes


def difference(right: str, wrong: str) -> str:
    start = max(next((i for i, c in enumerate(wrong) if c != right[i : i + 1]), len(wrong)) - 30, 0)
    return f"{right[start : start + 80]!r} became {wrong[start : start + 80]!r}"


def row(label: str, outcomes: Outcomes) -> str:
    columns = [[refused for spoken, refused in outcomes if spoken == language] for language in _LANGUAGES]
    total = sum(refused for _, refused in outcomes) / len(outcomes)
    return (
        f"| {label} | {' | '.join(f'{sum(column)} of {len(column)}' for column in columns)} | {total:.1%} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--half", choices=["tuning", "held_out"], default="held_out")
    parser.add_argument("--misses", action="store_true", help="show each wrong verdict")
    parser.add_argument("--join", type=int, default=1, metavar="N", help="make each part of N passages")
    options = parser.parse_args()
    cases = list(joined(list(load_cases(options.half, options.data)), options.join))

    reasons(cases[0], cases[0].rewrite)  # compiles the patterns
    started = time.process_time()
    verdicts = [(case, reasons(case, case.rewrite)) for case in cases]
    seconds = time.process_time() - started
    for case, found in verdicts:
        if found and options.misses:
            print(f"REFUSED {case.name}", *found, sep="\n  ")

    # A rewrite that is refused as it stands would count every fault put into it as caught.
    passed = [case for case, found in verdicts if not found]
    caught = {seeder: seeded(passed, seeder, options.misses) for seeder in (*OF_FACTS, *OF_PROSE)}
    print(f"| Refused | {' | '.join(_LANGUAGES)} | Both |\n|---|---|---|---|")
    print(row("Faithful rewrites", [(case.language, bool(found)) for case, found in verdicts]))
    print(row("All faults of fact", [outcome for seeder in OF_FACTS for outcome in caught[seeder]]))
    for seeder, outcomes in caught.items():
        print(row(seeder.__name__.replace("_", " ").capitalize(), outcomes))
    characters = sum(len(case.source) for case in cases)
    print(f"\n{1e6 * seconds / characters:.1f} CPU ms for 1,000 characters of source")


if __name__ == "__main__":
    main()
