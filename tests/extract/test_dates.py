import json

import pytest

from ingest.extract.head.dates import as_day
from ingest.extract.page import extract_page

OWN, OTHER = "2021-03-04", "2019-08-09"
TEASER = (
    f'<article><h2><a href="/b">Valves</a></h2><time class="published" datetime="{OTHER}"></time></article>'
)


def published(inside="", after=""):
    article = f"<article><h1>Pumps</h1>{inside}<p>They move water.</p></article>"
    return extract_page(
        f"<title>Pumps</title><main>{article}{after}</main>", "https://acme.example/a"
    ).published


def json_ld(*things):
    return f'<script type="application/ld+json">{json.dumps({"@graph": things})}</script>'


@pytest.mark.parametrize(
    "markup",
    [
        json_ld({"@type": "BlogPosting", "datePublished": f"{OWN}T23:30:00-08:00", "dateModified": OTHER}),
        json_ld(
            {"@type": "Article", "headline": "Valves", "url": "/b", "datePublished": OTHER},
            {"@type": "WebPage", "url": "/a/", "datePublished": OWN},
        ),
        f'<meta property="article:published_time" content="{OWN}T01:00:00+09:00">',
        '<meta name="PubDate" content="2021/3/4 10:00">',
        f'<meta name="date" content="{OWN}">',
        '<span itemprop="datePublished">March 4, 2021</span>',
        f'<time datetime="{OWN}">Thursday</time>',
        f'<p>Updated <time datetime="{OTHER}"></time></p><p>Posted on <time datetime="{OWN}"></time></p>',
        f'<time class="updated" datetime="{OTHER}"></time><time class="published" datetime="{OWN}"></time>',
        '<div class="info"><span>来源：本站</span><span>发布时间：2021年3月4日</span></div>',
    ],
)
def test_the_pages_own_date_is_found(markup):
    assert published(markup, TEASER) == OWN


@pytest.mark.parametrize(
    "markup",
    [
        TEASER,
        json_ld({"@type": "Article", "dateModified": OTHER}, {"@type": "Review", "datePublished": OTHER}),
        json_ld(
            *({"@type": "BlogPosting", "headline": name, "datePublished": OTHER} for name in ("Oil", "Gas"))
        ),
        f'<meta property="article:modified_time" content="{OTHER}">',
        f'<div itemscope itemtype="https://schema.org/Comment"><i itemprop="datePublished">{OTHER}</i></div>',
        f'<ol class="comment-list"><li><time pubdate datetime="{OTHER}"></time></ol>',
        f'<p>Last updated: <time datetime="{OTHER}"></time></p>',
        f'<time datetime="{OTHER}">Updated in August</time>',
        f'<p>The offer ends on <time datetime="{OTHER}">Friday</time>.</p>',
        f'<p><time datetime="{OTHER}"></time> Version 1</p><p><time datetime="{OWN}"></time> Version 2</p>',
    ],
)
def test_no_other_date_is_taken_for_it(markup):
    assert published(markup) == published(after=markup) == ""


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Thu, 04 Mar 2021 10:00:00 GMT", OWN),
        ("Mar. 4th, 2021", OWN),
        ("20210304", OWN),
        ("03/04/2021", ""),
        ("2021-02-30", ""),
        ("1970-01-01T00:00:00Z", ""),
        ("2021", ""),
    ],
)
def test_a_date_is_read_only_where_it_is_clear(text, day):
    assert as_day(text) == day
