"""Answers one chat message: it starts runs, tells their status, or searches.

If a message has a URL, its other words are ignored. A site's name inside a URL does not pick that site.
"""

import logging
import re
import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial

from ingest.app.catalog import Catalog, CatalogEntry
from ingest.app.searcher_pool import SearcherPool
from ingest.app.status import StatusReader
from ingest.app.triggers import Inbox, RefusedError, Trigger, for_url, whole_site
from ingest.core.errors import IngestError
from ingest.core.notes import is_note_address
from ingest.core.records import Hit
from ingest.core.urls import try_resolve_url
from ingest.server.chat.intent import SITE, intent_of
from ingest.server.chat.messages import HAN, Messages

LONGEST_MESSAGE = 4000
_EXCERPTS = 3
_LONGEST_EXCERPT = 1200
_MOST_ADDRESSES = 20
_URL_CHARACTER = r"[^\s<>\"`|\u2014-\u2026\u3000-\u303f\uff01-\uff65]"
_HOST = r"(?:(?:[a-z0-9-]{1,63}\.){1,8}[a-z]{2,24}|\d{1,3}(?:\.\d{1,3}){3})(?::\d{1,5})?"
_ADDRESS = re.compile(
    rf"(?P<label>\[[^\[\]\n]{{0,300}}\]\((?=https?://)|\|[^|<>\n]{{0,300}}>)"  # of a Markdown or Slack link
    rf"|(?P<mail>(?<![a-z0-9._+-])[a-z0-9._+-]{{1,64}}@{_HOST})"
    rf"|(?<![a-z0-9])[a-z]{{2,10}}://(?:(?![,;{HAN}]https?://){_URL_CHARACTER})+"
    rf"|(?<![a-z0-9.-]){_HOST}(?![a-z0-9-])(?:[/?]{_URL_CHARACTER}*)?",
    re.IGNORECASE,
)
# Chinese belongs to a path where it starts a segment or a word, or where more of the path follows it.
_SENTENCE_GOES_ON = re.compile(
    rf"^(\w+://[^/{HAN}]*[a-z0-9])[{HAN}]|^([^{HAN}]*[a-z0-9])[{HAN}](?!.*(?:/|\.[a-z]))|^(.*\.[a-z]{{3,4}})[{HAN}]",
    re.IGNORECASE,
)
_OPENERS = {")": "(", "]": "[", "}": "{"}

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Excerpt:
    title: str
    url: str
    """Empty if its source has no web address."""
    text: str

    @classmethod
    def of(cls, hit: Hit) -> "Excerpt":
        text = hit.text if len(hit.text) <= _LONGEST_EXCERPT else hit.text[:_LONGEST_EXCERPT] + "…"
        url = hit.url if try_resolve_url(hit.url) and not is_note_address(hit.url) else ""
        return cls(" ".join(hit.title.split()) or hit.url, url, text)


@dataclass(frozen=True, slots=True)
class Answer:
    lines: list[str]
    """Plain text. Each channel escapes it for its own markup."""
    run_ids: list[str] = field(default_factory=list)
    chinese: bool = False
    sites: list[str] = field(default_factory=list)
    """For a status, the site that each line is about."""
    excerpts: list[Excerpt] = field(default_factory=list)


class Chat:
    def __init__(self, catalog: Catalog, inbox: Inbox, status: StatusReader, searchers: SearcherPool) -> None:
        self._catalog, self._inbox, self._status, self._searchers = catalog, inbox, status, searchers

    def answer(
        self, message: str, conversation: str, *, follows_runs: bool = False, seconds: float = 30
    ) -> Answer:
        """The reply to a message. A search may take `seconds`.

        Set `follows_runs` if the channel shows a run's progress by itself.
        """
        addresses, words = find_addresses(message)
        entries, messages = self._catalog.entries(), Messages.in_language_of(words)
        if len(addresses) > _MOST_ADDRESSES:
            return Answer([messages.say("too_many", most=_MOST_ADDRESSES)])
        hosts = [address for address in addresses if _sites_called(address, entries)]
        urls = [address for address in addresses if address not in hosts]
        by_host = [entry for host in hosts for entry in _sites_called(host, entries)]
        by_word = [entry for entry in entries if _any_of(_words_for(entry)).search(words)]
        names = [*hosts, *(word for entry in by_word for word in _words_for(entry))]
        intent = intent_of(_any_of(names).sub(SITE, message if hosts else words))

        # In a question, "node.js" or "zoom.us" is a word like any other.
        if intent == "question" and not any(_is_link(url, entries) for url in urls):
            return self._search(message, by_host or by_word, entries, conversation, messages, seconds)
        named = by_host if addresses else by_word
        if intent == "status" and not urls:
            lines = [self._last_run_of(entry, messages) for entry in named]
            sites = [entry.name for entry in named]
            return Answer(lines, sites=sites) if named else self._runs_of(conversation, messages)
        if intent == "refresh" and not addresses:
            named = named or self._default_sites(conversation, entries)

        requests = [partial(whole_site, entry) for entry in named]
        requests += [partial(for_url, _with_scheme(url, entries), entries) for url in urls]
        answer = self._queue(requests, conversation, messages)
        if not answer.run_ids:
            answer.lines.append(messages.say("help", sites=_listed(entries, messages)))
        elif not follows_runs:
            answer.lines.append(messages.say("follow"))
        return answer

    def _default_sites(self, conversation: str, entries: list[CatalogEntry]) -> list[CatalogEntry]:
        """The sites for a message that names none: the only one, or those last named in the conversation."""
        names = self._inbox.sites_of(conversation)
        return [entry for entry in entries if len(entries) == 1 or entry.name in names]

    def _search(
        self,
        question: str,
        named: list[CatalogEntry],
        entries: list[CatalogEntry],
        conversation: str,
        messages: Messages,
        seconds: float,
    ) -> Answer:
        deadline = time.monotonic() + seconds
        asked = {entry.name: entry for entry in named or self._default_sites(conversation, entries)}
        if not asked:
            return Answer([messages.say("which_site", sites=_listed(entries, messages))])
        if named and len(entries) > 1:
            self._inbox.remember_sites(conversation, list(asked))
        answer = Answer([], chinese=messages.chinese)
        for name, entry in asked.items():
            outcome, hits = self._hits(entry, question, deadline)
            answer.lines.append(messages.say(outcome, site=name, subject=name))
            answer.excerpts.extend(map(Excerpt.of, hits))
        return answer

    def _hits(self, entry: CatalogEntry, question: str, deadline: float) -> tuple[str, list[Hit]]:
        """The key of the phrase to say, and the hits.

        A failure's cause is logged and not told, because anyone may use the chat widget.
        """
        if not entry.site:
            return "broken", []
        try:
            hits = self._searchers.search(entry.site, question, _EXCERPTS).result(deadline - time.monotonic())
        except TimeoutError:
            return "slow", []
        except IngestError as error:
            log.warning("%s", error)
            return "unsearchable" if self._status.last_run(entry) else "unindexed", []
        return "found" if hits else "not_found", hits

    def _queue(
        self, requests: Sequence[Callable[[], Trigger]], conversation: str, messages: Messages
    ) -> Answer:
        """Stores the runs. The answer has one line for each run and each refusal, however often asked for."""
        lines: dict[Hashable, str] = {}
        site_of_run: dict[str, str] = {}
        for request in requests:
            try:
                trigger = request()
                run_id = self._inbox.accept(trigger)
            except RefusedError as refusal:
                lines[refusal.reason, refusal.subject] = messages.say(refusal.reason, subject=refusal.subject)
                continue
            site = site_of_run[run_id] = trigger.site.config.name
            url = next(iter(trigger.request.urls), None)
            lines[run_id] = messages.say("url" if url else "site", site=site, url=url)
        if run_ids := list(site_of_run):
            self._inbox.remember(conversation, run_ids)
            self._inbox.remember_sites(conversation, list(dict.fromkeys(site_of_run.values())))
        return Answer(list(lines.values()), run_ids, messages.chinese)

    def _runs_of(self, conversation: str, messages: Messages) -> Answer:
        runs = list(filter(None, map(self._status.run, self._inbox.runs_of(conversation))))
        lines = list(map(messages.outcome, runs)) or [messages.say("no_run")]
        return Answer(lines, sites=[run.report["site"] for run in runs])

    def _last_run_of(self, entry: CatalogEntry, messages: Messages) -> str:
        if not (run := self._status.last_run(entry)):
            return messages.say("never_run", site=entry.name)
        if not run.ended:
            return messages.describe(run)
        site = self._status.site(entry)
        # One reason is given. A run's own problem is usually the site's first concern as well.
        concerns = [] if run.report["problems"] else site.concerns
        return f"{messages.describe(run)} {messages.verdict(entry.name, site.verdict, concerns)}"


def _words_for(entry: CatalogEntry) -> list[str]:
    return [entry.name, *(entry.site.config.keywords if entry.site else ())]


def _listed(entries: Sequence[CatalogEntry], messages: Messages) -> str:
    return messages.say(",").join(entry.name for entry in entries) or "-"


def _any_of(words: Sequence[str]) -> re.Pattern[str]:
    """A pattern for any of the words. An ASCII word must stand alone, but Chinese has no word boundaries."""
    edge = "[a-z0-9_-]"
    patterns = (
        (f"(?<!{edge})" if word[0].isascii() else "")
        + re.escape(word)
        + (f"(?!{edge})" if word[-1].isascii() else "")
        for word in sorted(words, key=len, reverse=True)
        if word
    )
    return re.compile("|".join(patterns) or "(?!)", re.IGNORECASE)


def _is_link(address: str, entries: Sequence[CatalogEntry]) -> bool:
    """Whether this is meant as an address: it has a scheme, or is on a host of one of the sites."""
    url = try_resolve_url(f"https://{address}")
    sites = (entry.site for entry in entries if entry.site)
    return "://" in address or (bool(url) and any(site.config.own_hosts.owns(url) for site in sites))


def _sites_called(address: str, entries: Sequence[CatalogEntry]) -> list[CatalogEntry]:
    """The sites that this address is just a name for: as their bare host, their name or a keyword."""
    host = address.lower().removeprefix("www.")
    by_name = [entry for entry in entries if address.lower() in map(str.lower, _words_for(entry))]
    return by_name or [entry for entry in entries if entry.site and host in entry.site.config.own_hosts.names]


def _with_scheme(address: str, entries: Sequence[CatalogEntry]) -> str:
    """Gives an address that was typed without a scheme the scheme of its site."""
    if re.match(r"\w+://", address):
        return address
    if not (url := try_resolve_url(f"https://{address}")):
        return address
    sites = (entry.site for entry in entries if entry.site and entry.site.config.own_hosts.owns(url))
    return next((site.address_of(address) for site in sites), url)


def find_addresses(message: str) -> tuple[list[str], str]:
    """The addresses, with or without a scheme, and the words around them. Chinese puts no space between."""
    addresses, words, position = [], [], 0
    while match := _ADDRESS.search(message, position):
        words.append(message[position : match.start()])
        position = match.end()
        if not (match["label"] or match["mail"]):
            addresses.append(_trimmed(match[0]))
            position = match.start() + len(addresses[-1])
    return list(dict.fromkeys(addresses)), " ".join([*words, message[position:]])


def _trimmed(address: str) -> str:
    """The address without the punctuation, or the Chinese text, that follows it in the sentence."""
    if cut := _SENTENCE_GOES_ON.match(address):
        address = cut[1] or cut[2] or cut[3]
    while True:
        last = address[-1]
        unopened = last in _OPENERS and address.count(last) > address.count(_OPENERS[last])
        if not unopened and last not in ".,;:!?'*":
            return address
        address = address[:-1]
