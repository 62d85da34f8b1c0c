"""Site files as people type and save them: the same site, or a refusal that says where and why."""

import contextlib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ingest.core.errors import ConfigError

CLEAN = """\
# 水泵
start: https://example.com/sitemap.xml
keywords: [acme, 水泵]
fetch:
  delay: 1.5
extract:
  selector: "#main"
"""
SAVED = {
    "BOM": CLEAN.encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian": f"\ufeff{CLEAN}".encode("utf-16-be"),
    "comment that names a charset": f"# <meta charset=gbk>\n{CLEAN}",
    "comment in GBK": "# 水泵".encode("gbk") + CLEAN.encode()[8:],
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "ideographic indent": CLEAN.replace("\n  ", "\n\u3000"),
    "zero-width spaces": CLEAN.replace("delay", "\u200bdelay"),
    "trailing tabs": CLEAN.replace("\n", "\t\n"),
    "document marks": f"---\n{CLEAN}...\n",
    "code fence": f"```yaml\n{CLEAN}```\n",
    "curly quotes": CLEAN.replace('"#main"', "“#main”"),
    "JSON": '{\n\t"start": "https://example.com/sitemap.xml",\n\t"keywords": ["acme", "\\u6c34\\u6cf5"],\n'
    '\t"fetch": {"delay": 1.5}, "extract": {"selector": "#main"}\n}',
}


@pytest.mark.parametrize("form", SAVED)
def test_however_it_is_saved(project, form):
    assert project.load_whole(SAVED[form]).config == project.load_whole(CLEAN).config


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("include: /blog/**", "include: [/blog/**]"),
        ("include: /a/**, /b/**", "include: [/a/**, /b/**]"),
        ("include:\n  - /a/**\n  -", "include: [/a/**]"),
        ("keywords: 水泵，阀门", "keywords: [水泵, 阀门]"),
        ("keywords: [水泵，阀门]", "keywords: [水泵, 阀门]"),
        ("include: [/产品、服务/**，/blog/**]", "include:\n  - /产品、服务/**\n  - /blog/**"),
        ("fetch: {delay: 500ms, timeout: 1m 30s}", "fetch: {delay: 0.5, timeout: 90}"),
        ("fetch: {delay: ２秒}", "fetch: {delay: 2}"),
        ("retries: 5m, 2 hours", "retries: [300, 7200]"),
        ("limit: 1,500", "limit: 1500"),
        ("limit: １５００", "limit: 1500"),
        ("limit: none", ""),
        ("fetch:", ""),
        ("enabled: No", "enabled: false"),
        ("budget: {usd_per_run: $2.50}", "budget: {usd_per_run: 2.5}"),
        ("restructure: Gemini", "restructure: {provider: gemini}"),
        ("restructure: ｇｅｍｉｎｉ", "restructure: {provider: gemini}"),
        ("mirror: off", "mirror: {provider: none}"),
        ("store: {replace: Upsert-then-delete}", "store: {replace: upsert_then_delete}"),
        ("extract: {redact: yes}", "extract: {redact: [email, phone]}"),
        ("fields: {price: Number}", "fields: {price: {type: number}}"),
        ("fetch: {actions: [scroll, wait 2s]}", "fetch: {actions: [{scroll: 1}, {wait: 2}]}"),
        (
            "mirror:\n  folder: https://drive.google.com/drive/u/0/folders/1aB_c-9?usp=sharing",
            "mirror: {provider: drive, folder: 1aB_c-9}",
        ),
    ],
)
def test_however_it_is_typed(project, typed, clean):
    assert project.load(typed).config.model_dump() == project.load(clean).config.model_dump()


def test_a_chinese_comma_inside_a_path_is_part_of_it(project):
    assert project.load("include: /产品、服务/**").config.include == ["/产品、服务/**"]


def test_an_address_needs_no_scheme(project):
    site = project.load_whole("start: [example.com/map.xml, localhost:8000]")
    assert site.config.start == ["https://example.com/map.xml", "http://localhost:8000"]


def test_text_that_looks_like_something_else_stays_text(project):
    config = project.load("name: 007\nrestructure: {language: no}\nkeywords: [1.10]").config
    assert (config.name, config.restructure.language, config.keywords) == ("007", "no", ["1.10"])


def test_extra_body_keeps_the_types_that_yaml_gives_it(project):
    written = (
        "{think: False, options: {num_ctx: 8192, top_p: 0.9}, stop: ['1', no], effort: none, seed: null}"
    )
    assert project.load(f"restructure: {{extra_body: {written}}}").config.restructure.extra_body == {
        "think": False,
        "options": {"num_ctx": 8192, "top_p": 0.9},
        "stop": ["1", "no"],
        "effort": "none",
        "seed": None,
    }


@pytest.mark.parametrize(
    ("lines", "line", "advice"),
    [
        ("fetch:\n  batch_sise: 3", 3, "Did you mean `batch_size`?"),
        ("fetch:\ndelay: 3", 3, "`fetch.delay`? Check the indentation"),
        ("limit: 1\nlimit: 2", 3, "repeated from line 2"),
        ("fetch:\n\tdelay: 3", 3, "Use spaces"),
        ("limit：3\nenabled: true", 2, "full-width"),
        ("limit:3\nenabled: true", 2, "space after the colon"),
        ("include: [*.html]", 2, "in quotes"),
        ("extract:\n  selector: #main", 3, "Put the selector in quotes"),
        ("extract:\n  drop:\n    - .ad\n    - #cookies", 5, "Put the selector in quotes"),
        ("extract: {selector: 'div >'}", 2, "not a CSS selector"),
        ("exclude: ['re:(']", 2, "not a regular expression"),
        ("extract: {redact: [email, fone]}", 2, "one of email, phone. Did you mean `phone`?"),
        ("restructure: {categories: {other: {mode: x}}}", 2, "one of arrange, rewrite."),
        ("store: pincone", 2, "Did you mean `pinecone`?"),
        ("store: {provider: pinecone, index: My_Index}", 2, "lower-case"),
        ("fetch: {delay: soon}", 2, "not a time"),
        ("fetch: {timeout: inf}", 2, "finite"),
        ("fetch: crawl4ai", 2, "needs base_url"),
        ("limit: 1.500", 2, "whole number"),
        ("limit: 1.000", 2, "whole number"),
        ("limit: 0", 2, "greater than or equal to 1"),
        ("chunk: {size: 100}", 2, "overlap below its size"),
        ("name: ../other", 2, "without slashes"),
        ("restructure: {extra_body: {stream: true}}", 2, "has `stream`"),
        ("restructure: {extra_body: {seed: 99999999999999999999}}", 2, "in quotes"),
        ("restructure: {extra_body: fast}", 2, "`key: value`"),
        ("embed: openai", 2, "needs model"),
        ("restructure: {model: gemini-3.8-flash}", 2, "has no provider"),
        ("fields: {title: string}", 2, "page_title"),
        ("fields: {size: enum}", 2, "needs its choices"),
        (
            "categories: {product: /p/**}\nfields: {price: {categories: products}}",
            3,
            "Did you mean `product`?",
        ),
        ("---\nstart: example.org", 3, "its own file"),
        ("include: &a [*a]", 2, "alias"),
    ],
)
def test_a_mistake_is_refused_with_its_line_and_a_remedy(project, lines, line, advice):
    message = project.refusal(lines)
    assert f"acme.yaml, line {line}:" in message and advice in message


def test_all_mistakes_are_named_at_once(project):
    assert len(project.refusal("limit: many\nfetch: {via: ftp}\ncolour: red").splitlines()) == 3


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (b"", "`start` is missing"),
        ("start: example.com\nkeywords: [水泵阀门]".encode("gbk"), "line 2: .* save it as UTF-8"),
        (CLEAN.encode("utf-16-le"), "save it as UTF-8"),
        (b"PK\x03\x04\x14", "plain text"),
        (b"https://example.com", "key: value"),
        (b"start: ftp://example.com", "http"),
    ],
)
def test_a_file_that_is_no_site_file(project, content, advice):
    with pytest.raises(ConfigError, match=advice):
        project.load_whole(content)


KEYS = "name start fetch mirror store embed restructure provider folder prompt fields actions headers << 1"
PIECES = st.sampled_from(
    [
        *(f"{key}: " for key in KEYS.split()),
        *"\n[]{},'\"~\t",
        "\n  ",
        "- ",
        "&a ",
        "*a",
        "!!x ",
        "${A}",
        "drive",
        "/",
    ]
)


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(PIECES, max_size=12), st.booleans())
def test_any_text_is_a_site_or_a_config_error(project, pieces, local):
    with contextlib.suppress(ConfigError):
        assert project.load("".join(pieces), local=local).config.start
