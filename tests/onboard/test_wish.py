import json

import pytest

from ingest.core.errors import BlockedError, ConfigError, ModelUnavailableError
from tests.onboard.project import page

WISH = "product pages and the help centre, with price and warranty"
WARRANTY = "The warranty lasts 3 years."
RULES = {"include": ["/products/**", "/help/**"], "categories": [{"name": "gear", "rules": ["/products/**"]}]}


@pytest.fixture(autouse=True)
def shop(project):
    offer = json.dumps({"@type": "Product", "name": "Board", "offers": {"price": "199"}})
    head = f'<script type="application/ld+json">{offer}</script>'
    project.fill("products", body=f"<p>{WARRANTY} Write to sales@acme.test</p>", head=head)
    project.fill("help", "blog")


def reads_the_warranty(text):
    return {"warranty": {"value": "3 years", "quote": WARRANTY}} if WARRANTY in text else {}


def test_a_wish_becomes_filters_categories_and_fields(project):
    fields = [
        {"name": "price", "type": "number", "json_ld": "offers.price", "categories": ["gear"]},
        {"name": "warranty", "description": "How long: in years", "selector": "", "values": []},
    ]
    project.script(RULES | {"fields": fields}, otherwise=reads_the_warranty)
    found = project.init(wish=WISH)

    assert sorted(project.included().values()) == ["gear"] * 3 + ["other"] * 3
    assert found.field_examples == {"price": 199, "warranty": "3 years"}
    assert project.config.fields["price"].json_ld == "offers.price"
    assert WISH in project.gemini.prompts[0] and "offers.price" in project.gemini.prompts[0]
    # A key in the environment is no order to spend on every run.
    assert project.config.restructure.provider == "none"
    assert found.notes == [
        "Only a model can read the field warranty. Add `provider: gemini` under `restructure`."
    ]
    assert found.llm_tokens and found.cost_usd


def test_a_rule_that_matches_nothing_is_repaired_by_the_large_model(project):
    project.defaults["restructure"]["provider"] = "gemini"
    project.script({"include": ["/product/**"]}, RULES)
    found = project.init(wish=WISH)
    assert project.config.include == RULES["include"]
    assert "matches no page" in project.gemini.prompts[1] and "revised" in found.notes[0]
    assert project.gemini.models == ["gemini-3.5-flash-lite", "gemini-3.8-flash"]


def test_what_stays_wrong_is_left_out_and_said_in_the_file(project):
    fields = [{"name": "url"}, {"name": "colour", "selector": ".colour"}, {"name": "size", "type": "enum"}]
    reply = {"include": ["/help/**", "/support/**"], "fields": fields}
    project.script(reply, reply)
    project.init(wish=WISH)
    assert (project.config.include, project.config.fields) == (["/help/**"], {})
    assert set(project.included().values()) == {"help"}
    notes = project.file.read_text().partition("# Note:")[2]
    assert all(name in notes for name in ("/support/**", "url", ".colour", "size"))


def test_a_model_cannot_add_hosts_providers_addresses_or_variables(project):
    elsewhere = project.gemini.url
    reply = {
        "start": elsewhere,
        "hosts": [elsewhere],
        "store": {"provider": "pinecone", "base_url": elsewhere},
        "include": [f"{elsewhere}/**", "re:(a+)+$", "/${GEMINI_API_KEY}", "/help/**"],
        "categories": [{"name": "a\nhosts: [b]", "rules": ["/help/**"]}],
        "fields": [{"name": "title_line", "selector": "h1", "description": "${GEMINI_API_KEY}"}],
    }
    project.script(reply, reply)
    found = project.init(wish=WISH)
    assert found.settings.keys() == {"start", "include", "categories", "extract", "restructure", "fields"}
    assert project.config.start == [f"{project.site.url}/sitemap.xml"] and project.config.include == [
        "/help/**"
    ]
    assert project.config.fields["title_line"].description == "${GEMINI_API_KEY}"
    assert "a wish cannot set `hosts`" in " ".join(found.notes)


@pytest.mark.parametrize(
    "reply",
    [
        {"include": ["/help/**"], "exclude": ["/**"]},
        {"include": 7, "exclude": [{}], "restore": [[]], "categories": [3], "fields": "price"},
        {"fields": [{"name": "a", "type": [], "categories": [{}]}, {"name": "b", "selector": {"c": 1}}]},
    ],
)
def test_a_senseless_reply_changes_nothing(project, reply):
    project.script(reply, reply)
    assert "Left out" in project.init(wish=WISH).notes[0]
    assert len(project.included()) == 9


def test_a_wish_can_bring_back_a_language(project):
    for number in range(3):
        project.site.publish(f"/zh/help/{number}", page(f"帮助 {number}"))
    project.script({"include": ["/zh/**"], "restore": ["/zh/**"]})
    project.init(wish="只要中文")
    assert sorted(project.included()) == ["/zh/help/0", "/zh/help/1", "/zh/help/2"]


def test_what_is_to_be_redacted_never_reaches_the_model(project):
    project.fill("contact", wrap='<main><b class="mail">sales@acme.test</b>{}</main>')
    project.defaults["extract"] = {"redact": ["email"]}
    project.script(RULES)
    project.init(wish=WISH)
    assert "[email]" in project.gemini.prompts[0] and "sales@" not in project.gemini.prompts[0]


def test_a_wish_that_cannot_be_granted_leaves_no_file(project):
    with pytest.raises(ConfigError, match="GEMINI_API_KEY"):
        project.init(wish=WISH)
    assert not project.site.calls
    project.script("no", "no")
    with pytest.raises(ModelUnavailableError, match="--max-tokens"):
        project.init(wish=WISH, max_tokens=1000)
    assert not project.gemini.calls
    with pytest.raises(BlockedError, match="no valid JSON"):
        project.init(wish=WISH)
    assert not project.file.exists()
