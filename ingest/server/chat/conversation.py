"""Answering one message. If it has a URL, its other words are ignored. A word in a URL picks no site."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from ingest.app.catalog import Catalog, CatalogEntry
from ingest.app.status import StatusReader
from ingest.app.triggers import Inbox, RefusedError, Trigger, for_url, whole_site
from ingest.core.urls import InvalidUrlError, resolve_url
from ingest.server.chat.messages import HAN, Messages

LONGEST_MESSAGE = 4000
_MOST_ADDRESSES = 20
_STATUS_WORDS = ("status", "progress", "状态", "狀態", "进度", "進度")
_BODY = r"[^\s<>\"`|\u2014-\u2026\u3000-\u303f\uff01-\uff65]"
_HOST = r"(?:(?:[a-z0-9-]{1,63}\.){1,8}[a-z]{2,24}|\d{1,3}(?:\.\d{1,3}){3})(?::\d{1,5})?"
_ADDRESS = re.compile(
    rf"(?P<label>\[[^\[\]\n]{{0,300}}\]\((?=https?://)|\|[^|<>\n]{{0,300}}>)"  # of a Markdown or Slack link
    rf"|(?P<mail>(?<![a-z0-9._+-])[a-z0-9._+-]{{1,64}}@{_HOST})"
    rf"|(?<![a-z0-9])[a-z]{{2,10}}://(?:(?![,;{HAN}]https?://){_BODY})+"
    rf"|(?<![a-z0-9.-]){_HOST}(?![a-z0-9-])(?:[/?]{_BODY}*)?",
    re.IGNORECASE,
)
# Chinese belongs to a path where it starts a segment or a word, or where more of the path follows it.
_SENTENCE_GOES_ON = re.compile(
    rf"^(\w+://[^/{HAN}]*[a-z0-9])[{HAN}]|^([^{HAN}]*[a-z0-9])[{HAN}](?!.*(?:/|\.[a-z]))|^(.*\.[a-z]{{3,4}})[{HAN}]",
    re.IGNORECASE,
)
_OPENERS = {")": "(", "]": "[", "}": "{"}


@dataclass(frozen=True, slots=True)
class Answer:
    lines: list[str]
    """Plain text. Each channel escapes it for its own markup."""
    run_ids: list[str] = field(default_factory=list)
    chinese: bool = False
    sites: list[str] = field(default_factory=list)
    """For a status, the site that each line is about."""


class Chat:
    def __init__(self, catalog: Catalog, inbox: Inbox, status: StatusReader) -> None:
        self._catalog, self._inbox, self._status = catalog, inbox, status

    def answer(self, message: str, conversation: str, *, follows_runs: bool = False) -> Answer:
        """`follows_runs`: the channel shows a run's progress unasked."""
        addresses, words = find_addresses(message)
        entries, messages = self._catalog.entries(), Messages.in_language_of(words)
        if len(addresses) > _MOST_ADDRESSES:
            return Answer([messages.say("too_many", most=_MOST_ADDRESSES)])
        hosts = [address for address in addresses if _sites_called(address, entries)]
        urls = [address for address in addresses if address not in hosts]
        named = [entry for host in hosts for entry in _sites_called(host, entries)]
        if not addresses:
            named = [entry for entry in entries if _mentions(words, _words_for(entry))]
        if not urls and _mentions(words, _STATUS_WORDS):
            lines = [self._last_run_of(entry, messages) for entry in named]
            sites = [entry.name for entry in named]
            return Answer(lines, sites=sites) if named else self._runs_of(conversation, messages)

        requests = [partial(whole_site, entry) for entry in named]
        requests += [partial(for_url, _with_scheme(url, entries), entries) for url in urls]
        answer = self._queue(requests, messages)
        if not answer.run_ids:
            names = messages.say(",").join(entry.name for entry in entries) or "-"
            answer.lines.append(messages.say("help", sites=names))
            return answer
        self._inbox.remember(conversation, answer.run_ids)
        if not follows_runs:
            answer.lines.append(messages.say("follow"))
        return answer

    def _queue(self, requests: Sequence[Callable[[], Trigger]], messages: Messages) -> Answer:
        lines, run_ids = [], []
        for request in requests:
            try:
                trigger = request()
                run_ids.append(self._inbox.accept(trigger))
            except RefusedError as refusal:
                lines.append(messages.say(refusal.reason, subject=refusal.subject))
                continue
            url = next(iter(trigger.request.urls), None)
            lines.append(messages.say("url" if url else "site", site=trigger.site.config.name, url=url))
        return Answer(list(dict.fromkeys(lines)), list(dict.fromkeys(run_ids)), messages.chinese)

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
        unsaid = [
            concern for concern in site.concerns if not (run.explanation and run.explanation in concern)
        ]
        return f"{messages.describe(run)} {messages.verdict(entry.name, site.verdict, unsaid)}"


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
    if cut := _SENTENCE_GOES_ON.match(address):
        address = cut[1] or cut[2] or cut[3]
    while True:
        last = address[-1]
        unopened = last in _OPENERS and address.count(last) > address.count(_OPENERS[last])
        if not unopened and last not in ".,;:!?'*":
            return address
        address = address[:-1]
