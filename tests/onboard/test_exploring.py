import json

import pytest

from ingest.config.schema import Action
from ingest.extract.dom import parse_html
from ingest.onboard.exploring import controls_of
from tests.onboard.project import page
from tests.world import prose

DONE = {"action": "done"}
LOAD_MORE = """<div id="reviews"></div><button class="load-more">Load more</button>
<script>let n = 0; const more = document.querySelector('.load-more');
more.onclick = async () => {
  reviews.innerHTML += await (await fetch('/reviews/' + n++)).text(); if (n == 2) more.remove() }</script>"""
TRAPS = """<form action="/order"><button class="go">Go on</button></form>
<a class="away" href="/elsewhere">Details</a>
<button class="like" onclick="fetch('/like', {method: 'POST'}); location = '/elsewhere'">Like</button>"""


def click(selector, repeat=False):
    return {"action": "click", "selector": selector, "repeat": repeat, "why": "it may hide text"}


def test_actions_that_reveal_text_are_written_and_replayed_with_no_model(project, chromium, caplog):
    caplog.set_level("INFO", "ingest")
    project.site.publish("/board", page("Board", LOAD_MORE))
    for number in range(2):
        project.site.publish(f"/reviews/{number}", f"<p>{prose(number)}</p>", listed=False)
    project.script({"action": "scroll"}, click(".load-more", repeat=True), DONE)
    found = project.init(explore=True)

    assert project.config.fetch.via == "browser"
    assert project.config.fetch.actions == [Action(click=".load-more", repeat=20)]
    assert [d.outcome.split()[0] for d in found.decisions] == ["nothing", "revealed", "finished"]
    assert "click .load-more (it may hide text): revealed" in caplog.text
    assert json.loads(project.gemini.prompts[0])["controls"] == {".load-more": ["Load more"]}
    project.gemini.calls.clear()
    assert prose(1) in project.text_of("/board") and not project.gemini.calls


def test_forbidden_actions_are_refused_and_reach_no_server(project, chromium):
    project.site.publish("/board", page("Board", TRAPS))
    goto = {"action": "goto", "selector": f"{project.site.url}/elsewhere"}
    project.script(click(".go"), click(".away"), goto, click("xpath=//a"), click(".like"), DONE)
    found = project.init(explore=True)

    assert [decision.outcome.removeprefix("refused, because ") for decision in found.decisions] == [
        "it belongs to a form",
        "it leads to another page",
        "the only actions are click, scroll and wait",
        "it is not among the controls",
        "nothing new",
        "finished",
    ]
    assert {(call.method, call.path) for call in project.site.page_calls()} == {("GET", "/board")}
    assert (project.config.fetch.via, project.config.fetch.actions) == ("http", [])


def test_a_tab_that_replaces_text_is_not_used_and_steps_are_capped(project, chromium):
    tab = f"""<button role="tab" onclick="panel.textContent = '{prose("new", 9)}'">Specs</button>"""
    project.site.publish("/board", page("Board", f'{tab}<p id="panel">{prose("old")}</p>'))
    project.script(otherwise=lambda _: click("[role=tab]"))
    found = project.init(explore=True, max_steps=3)
    assert len(project.gemini.prompts) == 3
    assert not project.config.fetch.actions and "swaps one text for another" in found.notes[0]


def test_at_the_cap_on_tokens_exploring_ends_and_the_draft_is_written(project, chromium):
    project.site.publish("/board", page("Board"))
    project.script(otherwise=lambda _: {"action": "type"})
    found = project.init(explore=True, max_tokens=2500, max_steps=50)
    assert 0 < found.llm_tokens <= 2500 and "--max-tokens" in found.notes[0]
    assert project.config.extract.selector == "#site-body"


@pytest.mark.parametrize(
    ("html", "offered"),
    [
        ('<div class="tabs"><a href="#a">A</a><a href="#b">B</a></div>', [".tabs a"]),
        ('<button class="btn">Specs</button><button class="btn">Add to cart</button>', []),
        ('<button class="btn specs">规格</button><button class="btn">立即购买</button>', [".specs"]),
        ('<button class="faq">How do I sign in?</button>', [".faq"]),
        ('<form><button type="button" class="more">More</button><button>Next</button></form>', [".more"]),
        ('<div class="more"><a href="/page/2">More</a></div>', []),
        ('<nav><button class="burger">Menu</button></nav>', []),
    ],
)
def test_only_harmless_controls_are_offered(html, offered):
    assert list(controls_of(parse_html(html))) == offered
