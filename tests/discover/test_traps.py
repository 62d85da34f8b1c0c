from itertools import combinations

import pytest

from ingest.discover import traps
from ingest.discover.traps import LinkGuard, without_session_id

SITE = "https://acme.test"


def followed(paths, guard=None):
    guard = guard or LinkGuard()
    return [path for path in paths if guard.refusal(SITE + path) is None]


@pytest.mark.parametrize(
    ("path", "said"),
    [
        ("/logo.PNG?v=2", "not a page"),
        ("/static/app.js", "not a page"),
        ("/a/b/a/b/a/b", "repeats"),
        ("/events/2999/01", "calendar"),
        ("/events?month=2999-01", "calendar"),
        ("/blog/page/501", "paging"),
        ("/shop?sort_by=price", "another view"),
        ("/shop?colour=red&colour=blue", "faceted"),
        ("/" + "x" * 3000, "characters"),
    ],
    ids=lambda value: value[:30],
)
def test_traps(path, said):
    assert said in LinkGuard().refusal(SITE + path)


def test_real_pages_are_no_traps():
    paths = ["/", "/manual.pdf", "/guides/node.js", "/docs/api/docs", "/v/1/1/1", "/blog/page/2", "/p/2999"]
    paths += [f"/{2000 + n // 12}/{n % 12 + 1:02}/post-{n}" for n in range(200)]
    paths += [f"/index.php?m=content&c=index&a=show&catid=6&id={n}" for n in range(2000, 2300)]
    paths += [f"/news/2024/5/{n}" for n in range(1, 200)]
    assert followed(paths) == paths


def test_a_calendar_ends_and_keeps_its_answers():
    months, guard = [f"/events/{2020 - n // 12}-{n % 12 + 1:02}" for n in range(500)], LinkGuard()
    assert followed(months, guard) == followed(months, guard) == months[: traps.MAX_DATES]


def test_filters_do_not_multiply():
    queries = ["/shop?" + "&".join(f"{name}=1" for name in names) for names in combinations("abcdefghij", 3)]
    assert len(followed(queries)) == traps.MAX_PARAMETER_SETS


@pytest.mark.parametrize(
    ("path", "clean"),
    [
        ("/a;jsessionid=1A2B.node1?id=3", "/a?id=3"),
        ("/a?PHPSESSID=abc&id=3", "/a?id=3"),
        ("/a?sid=0123456789abcdef0123", "/a"),
        ("/(S(lit3py55t21z5v55))/a.aspx", "/a.aspx"),
        ("/a?sid=42&session=keynote", "/a?sid=42&session=keynote"),
    ],
)
def test_session_ids(path, clean):
    assert without_session_id(SITE + path) == SITE + clean
