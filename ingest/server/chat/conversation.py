"""Answering one message. An address outranks every word beside it, and a word in one picks no site."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from ingest.core.hashing import digest
from ingest.core.urls import InvalidUrlError, resolve_url
from ingest.server.catalog import Catalog, CatalogEntry
from ingest.server.chat.addresses import find_addresses
from ingest.server.chat.phrases import Messages
from ingest.server.inbox import Inbox
from ingest.server.progress import standing_of
from ingest.server.triggers import RefusedError, Trigger, for_url, whole_site
from ingest.state.state import State

LONGEST_MESSAGE = 4000
_MOST_ADDRESSES = 20
_STATUS_WORDS = ("status", "progress", "状态", "狀態", "进度", "進度")


@dataclass(frozen=True, slots=True)
class Answer:
    lines: list[str]
    """Plain text. Each channel escapes it for its own markup."""
    run_ids: list[str] = field(default_factory=list)
    chinese: bool = False


class Chat:
    def __init__(self, state: State, catalog: Catalog, inbox: Inbox) -> None:
        self._state, self._catalog, self._inbox = state, catalog, inbox

    def answer(self, message: str, conversation: str, *, follows_runs: bool = False) -> Answer:
        """`follows_runs`: the channel shows a run's progress unasked."""
        addresses, words = find_addresses(message)
        entries, voice, memory = (
            self._catalog.entries(),
            Messages.answering(words),
            f"chat {digest(conversation)}",
        )
        if len(addresses) > _MOST_ADDRESSES:
            return Answer([voice.say("too_many", most=_MOST_ADDRESSES)])
        hosts = [address for address in addresses if _sites_called(address, entries)]
        urls = [address for address in addresses if address not in hosts]
        named = [entry for host in hosts for entry in _sites_called(host, entries)]
        if not addresses:
            named = [entry for entry in entries if _mentions(words, _words_for(entry))]
        if not urls and _mentions(words, _STATUS_WORDS):
            lines = [self._last_run_of(entry, voice) for entry in named]
            return Answer(lines or self._remembered(memory, voice))

        wishes = [partial(whole_site, entry) for entry in named]
        wishes += [partial(for_url, _with_scheme(url, entries), entries) for url in urls]
        answer = self._grant(wishes, voice)
        if not answer.run_ids:
            answer.lines.append(voice.say("help", sites=voice.say(",").join(e.name for e in entries) or "-"))
            return answer
        self._state.notes.write(memory, " ".join(answer.run_ids))
        if not follows_runs:
            answer.lines.append(voice.say("follow"))
        return answer

    def _grant(self, wishes: Sequence[Callable[[], Trigger]], voice: Messages) -> Answer:
        lines, run_ids = [], []
        for wish in wishes:
            try:
                trigger = wish()
                run_ids.append(self._inbox.accept(trigger))
            except RefusedError as refusal:
                lines.append(voice.say(refusal.ground, subject=refusal.subject))
                continue
            url = next(iter(trigger.request.urls), None)
            lines.append(voice.say("url" if url else "site", site=trigger.site.config.name, url=url))
        return Answer(list(dict.fromkeys(lines)), list(dict.fromkeys(run_ids)), voice.chinese)

    def _remembered(self, memory: str, voice: Messages) -> list[str]:
        runs = map(self._state.runs.get, (self._state.notes.read(memory) or "").split())
        return [voice.tell(standing_of(self._state, run)) for run in runs if run] or [voice.say("no_run")]

    def _last_run_of(self, entry: CatalogEntry, voice: Messages) -> str:
        row = entry.row_in(self._state)
        runs = self._state.runs.recent(row.id, 1) if row else []
        return (
            voice.tell(standing_of(self._state, runs[0])) if runs else voice.say("never_run", site=entry.name)
        )


def _words_for(entry: CatalogEntry) -> list[str]:
    return [entry.name, *(entry.site.config.keywords if entry.site else ())]


def _mentions(text: str, words: Sequence[str]) -> bool:
    """As a whole word, where the script has words."""
    edge = "[a-z0-9_-]"
    patterns = (
        (f"(?<!{edge})" if word[0].isascii() else "")
        + re.escape(word)
        + (f"(?!{edge})" if word[-1].isascii() else "")
        for word in words
        if word
    )
    return any(re.search(pattern, text, re.IGNORECASE) for pattern in patterns)


def _sites_called(address: str, entries: Sequence[CatalogEntry]) -> list[CatalogEntry]:
    """People call a site by its bare host, and a name or a keyword may look like one."""
    host = address.lower().removeprefix("www.")
    by_name = [entry for entry in entries if address.lower() in map(str.lower, _words_for(entry))]
    return by_name or [entry for entry in entries if entry.site and host in entry.site.config.own_hosts.names]


def _with_scheme(address: str, entries: Sequence[CatalogEntry]) -> str:
    """An address typed without one gets that of its site."""
    if re.match(r"\w+://", address):
        return address
    try:
        url = resolve_url(f"https://{address}")
    except InvalidUrlError:
        return address
    sites = (entry.site for entry in entries if entry.site and entry.site.config.own_hosts.owns(url))
    return next((site.address_of(address) for site in sites), url)
