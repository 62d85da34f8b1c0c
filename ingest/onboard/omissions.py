"""What a draft leaves out of the index though its owner may well want it, and how to take it in."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from ingest.core.urls import Hosts, host_of, normalize_url, twin_key
from ingest.core.wording import several
from ingest.onboard.url_rules import everything_in, is_document, segments_of, split_language


def excluded_languages(addresses: Sequence[str], exclude: Collection[str]) -> list[str]:
    pages = Counter(split_language(segments_of(address))[0] for address in addresses)
    return [
        f"The language under /{folder[0]} is left out ({several(count, 'page')}). "
        f"To index it too, delete {everything_in(folder)} from `exclude`."
        for folder, count in sorted(pages.items())
        if folder and everything_in(folder) in exclude
    ]


def unlisted_documents(
    links: Iterable[str], addresses: Sequence[str], hosts: Hosts, *, has_include: bool
) -> list[str]:
    """Sitemaps seldom list the datasheets and manuals that their pages link to."""
    documents = {twin_key(normalize_url(link)): link for link in links if is_document(link)}
    for address in filter(is_document, addresses):
        documents.pop(twin_key(normalize_url(address)), None)
    own = sorted(link for link in documents.values() if hosts.owns(link))
    others = sorted(link for link in documents.values() if not hosts.owns(link))
    rule = ", and a rule such as '*.pdf' to `include`" if has_include else ""
    notes = []
    if own:
        notes.append(
            f"Sampled pages link to PDFs or Office files that no sitemap lists ({len(own):,}), such as "
            f"{own[0]}. They are left out. To index them, add `follow_links: 1`{rule}."
        )
    if others:
        notes.append(
            f"Sampled pages link to PDFs or Office files on other hosts ({len(others):,}), such as "
            f"{others[0]}. They are left out. If yours, add {host_of(others[0])} to `hosts`{rule}, "
            "with `follow_links` at 1 or more."
        )
    return notes
