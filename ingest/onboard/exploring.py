"""`--explore`: a model finds the actions that reveal a page's text, for later runs to replay without it."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from lxml.html import HtmlElement

from ingest.config.schema import Action, ExtractConfig
from ingest.core.errors import ConfigError, ModelUnavailableError, PermanentError, TransientError
from ingest.extract.dom import drop_concealed, parse_html, select
from ingest.extract.markdown.walk import blocks_of
from ingest.fetch.fetcher import PoliteFetcher
from ingest.onboard.briefing import redacted
from ingest.onboard.controls import controls_of, refusal
from ingest.onboard.llm_helper import LlmHelper

if TYPE_CHECKING:
    from ingest.fetch.tab import Tab

_MOST_ACTIONS = 20
_REPEATS = 20
_SCROLLS = 10
_WAIT = 2.0
_NOTABLE = 40
"""Characters. Fewer are a button's new label, or a placeholder that gave way."""
_OUTLINE_LINES = 40
_SCHEMA = {
    "type": "object",
    "properties": {
        "why": {"type": "string"},
        "action": {"type": "string", "enum": ["click", "scroll", "wait", "done"]},
        "selector": {"type": "string"},
        "repeat": {"type": "boolean"},
    },
    "required": ["why", "action", "selector", "repeat"],
    "additionalProperties": False,
}

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Decision:
    url: str
    action: str
    why: str
    outcome: str


@dataclass
class Exploration:
    actions: list[Action] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class _View:
    """The page as a run would get it. Text that is merely hidden is there already, and needs no click."""

    root: HtmlElement
    lines: list[str]

    @classmethod
    async def of(cls, tab: "Tab") -> "_View":
        html = await tab.html()
        root, taken_apart = parse_html(html), parse_html(html)
        drop_concealed(taken_apart)
        blocks = blocks_of([taken_apart], tab.url)
        return cls(root, [line for b in blocks if b.kind != "image" for line in b.text.splitlines()])

    def beyond(self, other: "_View") -> int:
        """Characters that the other view lacks."""
        return sum(map(len, set(self.lines) - set(other.lines)))


class _RefusedError(Exception):
    pass


class Explorer:
    def __init__(self, web: PoliteFetcher, helper: LlmHelper, config: ExtractConfig, most_steps: int) -> None:
        self._web, self._helper, self._config, self._most_steps = web, helper, config, most_steps
        self._result = Exploration()
        self._out_of_tokens = False

    async def explore(self, urls: Sequence[str]) -> Exploration:
        result = self._result
        for url in urls:
            if self._out_of_tokens:
                break
            try:
                found = await self._proven(url, await self._steps(url))
            except (TransientError, PermanentError) as error:
                result.notes.append(f"{url} could not be explored: {error}")
                continue
            result.actions += [action for action in found if action not in result.actions]
        del result.actions[_MOST_ACTIONS:]
        return result

    async def _steps(self, url: str) -> list[tuple[Action, int]]:
        """The harmless actions that the model took, each with the characters that it revealed."""
        steps: list[tuple[Action, int]] = []
        async with self._web.explore(url) as tab:
            # A second click may undo the first, so what other pages taught is done here, and only once.
            for known in self._result.actions:
                await tab.perform(known)
            tried, view = list(self._result.actions), await _View.of(tab)
            for _ in range(self._most_steps):
                controls = controls_of(view.root)
                if (reply := await self._decide(url, view, controls)) is None:
                    break
                if reply.get("action") == "done":
                    self._record(url, reply, "finished")
                    break
                try:
                    action = _allowed(reply, view.root, controls, tried)
                except _RefusedError as reason:
                    self._record(url, reply, f"refused, because {reason}")
                    continue
                tried.append(action)
                await tab.perform(action)
                before, view = view, await _View.of(tab)
                gained, lost = view.beyond(before), before.beyond(view)
                if lost >= _NOTABLE:
                    self._record(url, reply, f"not kept, because it took {lost:,} characters away")
                    self._result.notes.append(
                        f"On {url}, `{_spelled(reply)}` swaps one text for another, so it is not used."
                    )
                    continue
                steps.append((action, gained if gained >= _NOTABLE else 0))
                self._record(url, reply, f"revealed {gained:,} characters" if steps[-1][1] else "nothing new")
        return steps

    async def _decide(self, url: str, view: _View, controls: dict[str, list[str]]) -> dict[str, Any] | None:
        half = _OUTLINE_LINES // 2
        lines = view.lines[:half] + view.lines[half:][-half:]
        facts = {
            "outline": [redacted(line, self._config)[:80] for line in lines],
            "controls": {
                selector: [redacted(label, self._config) for label in labels[:6]]
                for selector, labels in controls.items()
            },
            "steps": [f"{d.action}: {d.outcome}" for d in self._result.decisions if d.url == url],
        }
        try:
            return await self._helper.consult("explore", facts, _SCHEMA) or {}
        except ModelUnavailableError as error:
            self._out_of_tokens = True
            self._result.notes.append(f"Exploring ended early. {error}.")
            return None

    async def _proven(self, url: str, steps: list[tuple[Action, int]]) -> list[Action]:
        """The steps that revealed text, if they do so again on a fresh page; else with those before them."""
        fruitful = [action for action, gained in steps if gained]
        if not fruitful:
            return []
        every = [action for action, _ in steps]
        with_preparation = every[: every.index(fruitful[-1]) + 1]
        expected = sum(gained for _, gained in steps)
        for actions in [fruitful, with_preparation] if fruitful != with_preparation else [fruitful]:
            async with self._web.explore(url) as tab:
                for known in self._result.actions:
                    await tab.perform(known)
                before = await _View.of(tab)
                for action in actions:
                    await tab.perform(action)
                if (await _View.of(tab)).beyond(before) >= 0.9 * expected:
                    return actions
        self._result.notes.append(
            f"The actions found on {url} did not work a second time, so they are not used."
        )
        return []

    def _record(self, url: str, reply: dict[str, Any], outcome: str) -> None:
        decision = Decision(url, _spelled(reply), str(reply.get("why", ""))[:200], outcome)
        self._result.decisions.append(decision)
        log.info("%s: %s (%s): %s", url, decision.action, decision.why, outcome)


def _allowed(
    reply: dict[str, Any], root: HtmlElement, controls: dict[str, list[str]], tried: Sequence[Action]
) -> Action:
    selector, repeat = str(reply.get("selector")), reply.get("repeat") is True
    match reply.get("action"):
        case "click" if selector in controls:
            action = Action(click=selector, repeat=_REPEATS if repeat else 1)
        case "click":
            raise _RefusedError(_objection(root, selector) or "it is not among the controls")
        case "scroll":
            action = Action(scroll=_SCROLLS if repeat else 1)
        case "wait":
            action = Action(wait=_WAIT)
        case _:
            raise _RefusedError("the only actions are click, scroll and wait")
    if action in tried:
        raise _RefusedError("it was done already")
    return action


def _objection(root: HtmlElement, selector: str) -> str | None:
    try:
        return next(filter(None, map(refusal, select(root, selector[:200]))), None)
    except ConfigError:
        return None


def _spelled(reply: dict[str, Any]) -> str:
    return f"{reply.get('action', 'no valid reply')} {reply.get('selector') or ''}".strip()[:120]
