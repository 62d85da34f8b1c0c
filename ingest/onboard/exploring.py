"""`--explore`: a model finds the actions that reveal a page's text, for later runs to replay without it."""

import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from lxml.html import HtmlElement

from ingest.app.llm_helper import LlmHelper
from ingest.app.sampling import Sampler
from ingest.config.schema import Action
from ingest.core.errors import ConfigError, ModelUnavailableError, PermanentError, TransientError
from ingest.extract.dom import select, text_of
from ingest.extract.markdown.walk import blocks_of
from ingest.extract.visible.parts import parse_page
from ingest.extract.visible.show import show_as_seen
from ingest.onboard.stable_selectors import selectors_for
from ingest.restructure.instructions import object_schema

_MOST_ACTIONS = 20
_REPEATS = 20
_SCROLLS = 10
_WAIT = 2.0
_NOTABLE = 40
"""A change of fewer characters than this is only a button's new label, or a replaced placeholder."""
_OUTLINE_LINES = 40
_REPLY_TOKENS = 200
_SCHEMA = object_schema(
    why={"type": "string"},
    action={"type": "string", "enum": ["click", "scroll", "wait", "done"]},
    selector={"type": "string"},
    repeat={"type": "boolean"},
)
_MOST_CONTROLS = 30
_MOST_CANDIDATES = 300
_LONGEST_LABEL = 60
_CLICKABLE = (
    "button, summary, a, [role=tab], [role=button], [aria-expanded], [aria-controls], [onclick], [data-tab], "
    "[data-toggle], [data-bs-toggle], [class*=more], [class*=accordion] > *, [class*=tabs] > *"
)
_SIDE_EFFECTS = re.compile(
    r"\b(?:add to|buy|check ?out|order now|pay now|subscribe|sign ?(?:in|up|out)|log ?(?:in|out)|submit|send"
    r"|delete|remove)\b|购买|加入|下单|结算|支付|订阅|登录|注册|退出|提交|发送|删除",
    re.IGNORECASE,
)
_STAYS_ON_THE_PAGE = re.compile(r"(?:#(?![/!]).*|javascript:.*)?")
_QUESTION = re.compile(r"[?？]")

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Decision:
    url: str
    action: str
    why: str
    outcome: str


@dataclass(frozen=True, slots=True)
class _View:
    """The page as a run would get it. Text that is merely hidden is there already, and needs no click."""

    root: HtmlElement
    lines: list[str]

    @classmethod
    def of(cls, html: str, url: str) -> "_View":
        root, taken_apart = parse_page(html), parse_page(html)
        show_as_seen(taken_apart)
        blocks = blocks_of([taken_apart], url)
        return cls(root, [line for b in blocks if b.kind != "image" for line in b.text.splitlines()])

    def added_since(self, other: "_View") -> int:
        """The number of characters in the lines that the other view lacks."""
        return sum(map(len, set(self.lines) - set(other.lines)))


class _ActionRefusedError(Exception):
    pass


class Explorer:
    def __init__(self, sampler: Sampler, helper: LlmHelper, most_steps: int) -> None:
        self._fetcher, self._helper, self._most_steps = sampler.fetcher, helper, most_steps
        self._system = (files("ingest.onboard") / "prompts/explore.md").read_text(encoding="utf-8").strip()
        self.actions: list[Action] = []
        self.decisions: list[Decision] = []
        self.notes: list[str] = []
        self._out_of_tokens = False

    async def explore(self, urls: Sequence[str]) -> None:
        for url in urls:
            if self._out_of_tokens:
                break
            try:
                found = await self._replayable(url, await self._steps(url))
            except (TransientError, PermanentError) as error:
                self.notes.append(f"{url} could not be explored: {error}")
                continue
            self.actions += [action for action in found if action not in self.actions]
        del self.actions[_MOST_ACTIONS:]

    async def _steps(self, url: str) -> list[tuple[Action, int]]:
        """The harmless actions that the model took, each with the characters that it revealed."""
        steps: list[tuple[Action, int]] = []
        async with self._fetcher.explore(url) as tab:
            # The actions found on other pages are done first. They count as tried, because a second click may
            # undo the first.
            for known in self.actions:
                await tab.perform(known)
            tried, view = list(self.actions), _View.of(await tab.html(), tab.url)
            for _ in range(self._most_steps):
                controls = controls_of(view.root)
                if (reply := await self._decide(url, view, controls)) is None:
                    break
                if reply.get("action") == "done":
                    self._record(url, reply, "finished")
                    break
                try:
                    action = _allowed(reply, view.root, controls, tried)
                except _ActionRefusedError as reason:
                    self._record(url, reply, f"refused, because {reason}")
                    continue
                tried.append(action)
                await tab.perform(action)
                before, view = view, _View.of(await tab.html(), tab.url)
                gained, lost = view.added_since(before), before.added_since(view)
                if lost >= _NOTABLE:
                    self._record(url, reply, f"not kept, because it took {lost:,} characters away")
                    self.notes.append(
                        f"On {url}, `{_describe(reply)}` swaps one text for another, so it is not used."
                    )
                    continue
                steps.append((action, gained if gained >= _NOTABLE else 0))
                self._record(url, reply, f"revealed {gained:,} characters" if steps[-1][1] else "nothing new")
        return steps

    async def _decide(self, url: str, view: _View, controls: dict[str, list[str]]) -> dict[str, Any] | None:
        half = _OUTLINE_LINES // 2
        lines = view.lines[:half] + view.lines[half:][-half:]
        facts = {
            "outline": [self._helper.redact(line)[:80] for line in lines],
            "controls": {
                selector: list(map(self._helper.redact, labels[:6])) for selector, labels in controls.items()
            },
            "steps": [f"{d.action}: {d.outcome}" for d in self.decisions if d.url == url],
        }
        try:
            return await self._helper.ask_json(self._system, facts, _SCHEMA, _REPLY_TOKENS) or {}
        except ModelUnavailableError as error:
            self._out_of_tokens = True
            self.notes.append(f"Exploring ended early. {error}.")
            return None

    async def _replayable(self, url: str, steps: list[tuple[Action, int]]) -> list[Action]:
        """The actions that reveal the same text again on a fresh page.

        The revealing steps are tried alone first, and then with the steps that came before them.
        """
        revealing = [action for action, gained in steps if gained]
        if not revealing:
            return []
        every = [action for action, _ in steps]
        with_preparation = every[: every.index(revealing[-1]) + 1]
        expected = sum(gained for _, gained in steps)
        for actions in [revealing, with_preparation] if revealing != with_preparation else [revealing]:
            async with self._fetcher.explore(url) as tab:
                for known in self.actions:
                    await tab.perform(known)
                before = _View.of(await tab.html(), tab.url)
                for action in actions:
                    await tab.perform(action)
                if _View.of(await tab.html(), tab.url).added_since(before) >= 0.9 * expected:
                    return actions
        self.notes.append(f"The actions found on {url} did not work a second time, so they are not used.")
        return []

    def _record(self, url: str, reply: dict[str, Any], outcome: str) -> None:
        decision = Decision(url, _describe(reply), str(reply.get("why", ""))[:200], outcome)
        self.decisions.append(decision)
        log.info("%s: %s (%s): %s", url, decision.action, decision.why, outcome)


def _allowed(
    reply: dict[str, Any], root: HtmlElement, controls: dict[str, list[str]], tried: Sequence[Action]
) -> Action:
    selector, repeat = str(reply.get("selector")), reply.get("repeat") is True
    match reply.get("action"):
        case "click" if selector in controls:
            action = Action(click=selector, repeat=_REPEATS if repeat else 1)
        case "click":
            raise _ActionRefusedError(_why_not_offered(root, selector))
        case "scroll":
            action = Action(scroll=_SCROLLS if repeat else 1)
        case "wait":
            action = Action(wait=_WAIT)
        case _:
            raise _ActionRefusedError("the only actions are click, scroll and wait")
    if action in tried:
        raise _ActionRefusedError("it was done already")
    return action


def _why_not_offered(root: HtmlElement, selector: str) -> str:
    with suppress(ConfigError):  # it is no valid selector
        if reason := next(filter(None, map(_why_forbidden, select(root, selector[:200]))), None):
            return reason
    return "it is not among the controls"


def _describe(reply: dict[str, Any]) -> str:
    return f"{reply.get('action', 'no valid reply')} {reply.get('selector') or ''}".strip()[:120]


def controls_of(root: HtmlElement) -> dict[str, list[str]]:
    """The selectors that the model may click, each with the labels of its matches.

    It never writes its own.
    """
    candidates = [
        e for e in select(root, _CLICKABLE) if _label(e) and not (_is_in_menu(e) or _why_forbidden(e))
    ]
    allowed = set(candidates)
    controls: dict[str, list[str]] = {}
    covered: set[HtmlElement] = set()
    for element in candidates[:_MOST_CANDIDATES]:
        if element in covered or len(controls) == _MOST_CONTROLS:
            continue
        for selector in _selectors(element):
            if allowed.issuperset(matches := select(root, selector)):
                controls[selector] = [_label(match) for match in matches]
                covered.update(matches)
                break
    return controls


def _why_forbidden(element: HtmlElement) -> str | None:
    """Why the element must not be clicked, or None if it may be.

    Its ancestors and children count too, since a click bubbles up and may land on a child.
    """
    for part in (*element.iterancestors("a", "button", "label"), *element.iter()):
        if part.tag == "a" and not _STAYS_ON_THE_PAGE.fullmatch(part.get("href", "").strip()):
            return "it leads to another page"
        in_form = part.get("form") is not None or next(part.iterancestors("form"), None) is not None
        if part.tag in ("button", "input", "label") and in_form and part.get("type", "").lower() != "button":
            return "it belongs to a form"
    label = _label(element)
    if _SIDE_EFFECTS.search(label) and not _QUESTION.search(label):  # "How do I sign in?" opens an answer
        return "it would change something"
    return None


def _selectors(element: HtmlElement) -> Iterator[str]:
    """Selectors for the element. Those that also match its siblings come first, as they suit other pages."""
    tag = str(element.tag)
    if not re.fullmatch(r"[a-z][a-z0-9-]*", tag):
        return
    own = list(selectors_for(element))
    yield from (name for name in own if name[0] != "#")
    yield from (name for name in own if name[0] == "#")
    for ancestor in element.iterancestors():
        yield from (f"{name} {tag}" for name in selectors_for(ancestor))
    yield tag


def _label(element: HtmlElement) -> str:
    return " ".join((text_of(element).strip() or element.get("aria-label", "")).split())[:_LONGEST_LABEL]


def _is_in_menu(element: HtmlElement) -> bool:
    """Whether it is in the site's navigation. Tabs are exempt, since they are often marked as `nav` too."""
    return element.get("role") != "tab" and bool(element.xpath("ancestor::nav[not(ancestor::main)]"))
