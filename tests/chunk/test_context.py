"""A record is found by its core, and its text also has what stands around that."""

import pytest

from ingest.core.cores import core_of
from ingest.sync.page_version import PageVersion
from tests.chunk.pages import paragraph, sentence
from tests.chunk.test_chunks import chunks

PLANS = "\n\n".join(f"## Plan {n}\n\n{paragraph(f'{n}a', 4)}\n\n{paragraph(f'{n}b', 4)}" for n in range(8))


def records(markdown, **options):
    found = tuple(chunks(markdown, **options))
    return list(PageVersion({"doc_id": "d", "title": "Guide"}, found, markdown, "").records().values())


def test_each_sentence_is_in_one_core_and_in_the_context_of_its_neighbours():
    found, wanted = records(PLANS), sentence("3ax1")
    assert sum(wanted in core_of(record) for record in found) == 1
    assert sum(wanted in record["text"] for record in found) > 1
    assert len({record["text"] for record in found}) == len(found)


def test_context_from_another_section_comes_under_that_section_s_heading():
    for record in records(PLANS):
        for n in range(8):
            before, has_it, _ = record["text"].partition(sentence(f"{n}bx1"))
            assert not has_it or before.rpartition("Plan ")[2][0] == str(n)


def test_the_core_of_a_long_table_has_its_header():
    header = "| Part | Price |\n|---|---|\n"
    found = records(header + "\n".join(f"| V{n} | {n} USD |" for n in range(200)))
    assert all(core_of(record).startswith(f"Guide\n\n{header}") for record in found)
    assert all(len(core_of(record)) < len(record["text"]) for record in found)


def test_a_manual_and_an_overlap_of_zero_get_no_context():
    for found in (records(f"{PLANS}\n\n```\nrun\n```"), records(PLANS, overlap=0)):
        assert all(core_of(record) == record["text"] for record in found)


def test_the_contact_details_are_not_another_chunk_s_context():
    found = records(f"{PLANS}\n\n# Contact details\n\n- Tel 555-0100")
    assert sum("555-0100" in record["text"] for record in found) == 1


def test_no_chunk_says_only_its_title():
    markdown = f"## Guide photos\n\n[image: Guide front]\n\n## Quantity\n\n-\n\n+\n\n{PLANS}"
    assert all("Item" in core_of(record) for record in records(markdown))


def test_a_record_of_another_tool_is_all_core():
    assert core_of({"text": "Hello", "core_span": "many"}) == "Hello"


def test_a_core_keeps_every_heading_that_may_name_its_product():
    inner = "## Prices for schools and other public bodies\n\n### Billed once a year, in advance"
    body = "\n\n".join(f"#### Part {n}\n\n{paragraph(n, 4)}" for n in range(6))
    found = records("\n\n".join(f"# Guide {plan}\n\n{inner}\n\n{body}" for plan in ("Pro", "Lite")))
    cores = [core for core in map(core_of, found) if sentence("3x1") in core]
    assert [("Pro" in core, "Lite" in core) for core in cores] == [(True, False), (False, True)]


@pytest.mark.parametrize("sentences", range(4, 14))
def test_a_core_that_runs_into_the_next_section_keeps_its_own_heading(sentences):
    plans = (f"## Plan {n}\n\n{paragraph(n, sentences)}\n\n## Extra {n}\n\nAsk us." for n in range(4))
    for core in map(core_of, records("\n\n".join(plans))):
        for n in range(4):
            assert f"Plan {n}" in core or sentence(f"{n}x{sentences - 1}") not in core
