import json

import pytest

from ingest.config.environment import Environment
from ingest.config.load import load_site, site_files
from ingest.config.site import Site
from ingest.core.errors import ConfigError

CLOUD = """\
restructure: gemini
embed: gemini
store: {provider: pinecone, index: "${INDEX}"}
mirror: {provider: drive, folder: "${FOLDER}"}
alerts: ["${ALERT}"]
fetch: {judge: true, delay: 3}
"""


def providers(site):
    return [getattr(site.config, name).provider for name in ("restructure", "embed", "store", "mirror")]


def test_start_alone_needs_no_key(project):
    site = project.load()
    assert (site.config.name, site.config.store.index) == ("acme", "acme")
    assert providers(site) == ["none", "local", "local", "folder"]


def test_a_site_is_a_file_a_name_or_an_address(project, monkeypatch):
    path = project.load().path
    monkeypatch.chdir(project.root)
    assert {load_site(name).path for name in ("acme", "acme.yaml", "sites/acme", path)} == {path}
    assert load_site("Example.org/docs").config.name == "example.org"
    with pytest.raises(ConfigError, match="Did you mean acme"):
        load_site("acmee")
    with pytest.raises(ConfigError, match="no site file"):
        load_site("other.yaml")


def test_editors_leftovers_are_no_site_files(project):
    for name in ("a.yaml", "b.YML", ".#a.yaml", "a.yaml~", "notes.txt"):
        project.write(f"sites/{name}", "")
    assert [path.name for path in site_files(project.root / "sites")] == ["a.yaml", "b.YML"]


def test_the_site_file_wins_over_the_defaults_key_by_key(project):
    project.write(
        "config/defaults.yaml", "fetch: {delay: 5, timeout: 9}\nexclude: /a\ncategories: {all: /**}"
    )
    config = project.load("fetch: {delay: 2}\nexclude: /b\ncategories: {blog: /blog/**}").config
    assert (config.fetch.delay, config.fetch.timeout, config.exclude) == (2, 9, ["/b"])
    assert list(config.categories) == ["blog", "all"]


def test_another_provider_inherits_nothing_of_the_shared_one(project):
    project.write("config/defaults.yaml", "embed: {provider: openai, model: big, base_url: localhost:9}")
    embed = project.load("embed: gemini").config.embed
    assert (embed.model, embed.base_url) == ("gemini-embedding-001", None)


def test_a_mistake_in_the_defaults_is_located_there(project):
    project.write("config/defaults.yaml", "fetch:\n  dealy: 5")
    assert "defaults.yaml, line 2" in project.refusal("fetch: {timeout: 9}")


def test_paths_are_relative_to_the_file_that_names_them(project):
    project.write("config/defaults.yaml", "restructure: {provider: gemini, prompt: prompt.md}")
    project.write("config/prompt.md", "Be brief, ${NAME}.\r\n".encode("utf-16"))
    config = project.load("mirror: {folder: ../texts}").config
    assert (config.restructure.prompt, config.mirror.folder) == (
        "Be brief, ${NAME}.",
        str(project.root / "texts"),
    )
    assert "gone.md cannot be read" in project.refusal("restructure: {prompt: gone.md}")


def test_local_needs_no_variable_and_keeps_the_rest(project):
    site = project.load(CLOUD, local=True)
    assert providers(site) == ["none", "local", "local", "folder"]
    assert (site.local, site.config.alerts, site.config.fetch.judge, site.config.fetch.delay) == (
        True,
        [],
        False,
        3,
    )


def test_local_changes_nothing_for_a_site_that_is_local_anyway(project):
    assert project.load("mirror: none", local=True) == project.load("mirror: none")


def test_local_still_notices_a_misspelt_key_in_what_it_drops(project):
    assert "Did you mean `index`" in project.refusal("store: {provider: pinecone, indx: a}", local=True)


def test_every_missing_variable_is_named_with_the_way_out(project):
    message = project.refusal(CLOUD)
    assert all(
        word in message for word in ("INDEX", "FOLDER", "ALERT", "--local", str(project.root / ".env"))
    )


def test_a_variable_is_a_value_and_never_more_yaml(project, monkeypatch):
    monkeypatch.setenv("WORD", "a: [b] #${WORD}")
    config = project.load("keywords: [${WORD}, '$${WORD}']\nlimit: ${UNSET:-40}").config
    assert (config.keywords, config.limit) == (["a: [b] #${WORD}", "${WORD}"], 40)


@pytest.mark.parametrize(
    "line",
    [
        "api_key: hunter2-hunter2",
        "api_key:hunter2-hunter2",
        "fetch: {headers: {Authorization: 'hunter2-hunter2 é'}}",
        "hosts: [https://me:hunter2-hunter2@example.org]",
        "alerts: [tgram://hunter2-hunter2",
    ],
)
def test_a_refusal_never_repeats_a_secret(project, line):
    assert "hunter2" not in project.refusal(line)


def test_scrub_blanks_every_secret_of_the_site(project, monkeypatch):
    monkeypatch.setenv("GEMINI_API_KEY", "made-up/key1")
    site = project.load("fetch: {headers: {Authorization: Bearer tok-12345678, Accept: text/html}}")
    said = "?k=made-up%2Fkey1 tok-12345678 text/html postgresql://app:pw@db/x"
    assert site.scrub(said) == "?k=*** *** text/html postgresql://app:***@db/x"
    assert "made-up" not in repr(site) and "tok-" not in repr(site)


def test_settings_travel_to_workers_without_their_secrets(project, monkeypatch):
    monkeypatch.setenv("STAGING", "tok-12345678")
    site = project.load(
        "fetch: {headers: {X-Token: '${STAGING}'}, actions: [scroll]}\nkeywords: ['$${A}']\nretries: []\n"
        "restructure: {provider: gemini, escalate_to: none}\nfields: {price: number}"
    )
    stored = json.dumps(site.portable())
    assert "tok-" not in stored
    assert (
        Site.from_portable(json.loads(stored), Environment.load()).config.model_dump()
        == site.config.model_dump()
    )
    with pytest.raises(ConfigError, match="written out"):
        project.load("fetch: {headers: {X-Token: tok-12345678}}").portable()


def test_a_name_is_the_same_however_its_accents_are_stored(tmp_path):
    file = tmp_path / "site.yaml"
    file.write_text("name: cafe\u0301\nstart: https://example.com", "utf-8")
    assert load_site(file).config.name == "caf\u00e9"


@pytest.mark.parametrize(
    ("keys", "remedy"),
    [
        ("mode: arrange, language: German", "needs `mode: rewrite`"),
        ("language: German, categories: {other: {mode: arrange}}", "needs `mode: rewrite`"),
        ("provider: openai, model: m, tier: flex", "needs `provider: gemini`"),
    ],
)
def test_restructure_keys_that_exclude_each_other_are_refused(project, keys, remedy):
    assert remedy in project.refusal(f"restructure: {{{keys}}}")


def test_the_flex_tier_has_a_longer_deadline_unless_one_is_set(project):
    assert project.load("restructure: {provider: gemini, tier: Flex}").config.restructure.timeout == 900
    assert project.load("restructure: {tier: flex, timeout: 1m}").config.restructure.timeout == 60
