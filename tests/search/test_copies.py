import pytest

from ingest.app.copies import merge_copies
from ingest.core.records import Hit

BODY = "Send it back within thirty days."


def hit(path, title, rest=f"\n\n{BODY}", score=0.5):
    return Hit(f"https://acme.test{path}", title, title + rest, score)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (("/returns", "Returns"), ("/help/sending-back", "Returns")),
        (("/returns", "Returns | Acme"), ("/return-policy", "Returns | Acme UK")),
        (("/returns", "Returns"), ("/en-gb/returns/#top", "Returns – Acme Britain")),
        (("/us/returns", "Acme US | Returns"), ("/ca/en/returns", "Acme Canada | Returns")),
        (("/returns", "Returns"), ("/returns?lang=en_AU", "Returns (Oz)")),
        (("/cn/returns", "退货_艾克中国"), ("/zh-Hans-SG/tuihuo", "退货_艾克新加坡")),
        (("/3.11/json", "json — Acme 3.11 manual"), ("/latest/json", "json — Acme 3.13 manual")),
        (("/docs/v1/install", "Install Acme v1"), ("/docs/2.4/install", "Install Acme 2.4")),
        (("/docs/15/copy", "COPY | Acme 15"), ("/docs/16/copy", "COPY | Acme 16")),
    ],
)
def test_locales_and_versions_of_a_page_are_one_hit(one, other):
    (merged,) = merge_copies([hit(*one, score=0.6), hit(*other)])
    assert (merged.title, merged.score, merged.copies) == (one[1], 0.6, (hit(*other),))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (("/s55", "Board S55"), ("/s65", "Board S65")),
        (("/s55/warranty", "Warranty | Board S55"), ("/s65/warranty", "Warranty | Board S65")),
        (("/tv/warranty", "Warranty | TV"), ("/pc/warranty", "Warranty | PC")),
        (("/item?id=1", "Board - 55 inch"), ("/item?id=2", "Board - 65 inch")),
        (("/products/v1/specs", "Valve V1"), ("/products/v2/specs", "Valve V2")),
        (("/hub/2.0", "Hub 2.0"), ("/hub/3.0", "Hub 3.0")),
        (("/adapter-uk", "Adapter UK"), ("/adapter-us", "Adapter US")),
        (("/s55", "会议平板"), ("/cam", "会议摄像头")),
        (("/a", "Boards", f" > S55\n\n{BODY}"), ("/a", "Boards", f" > S65\n\n{BODY}")),
        (("/us/price", "Price", "\n\n$20"), ("/uk/price", "Price", "\n\n£20")),
    ],
)
def test_other_products_and_other_facts_stay_apart(one, other):
    hits = [hit(*one), hit(*other)]
    assert merge_copies(hits) == hits


def test_a_link_into_the_locale_is_no_difference_and_the_plain_address_leads():
    hits = [hit(f"{locale}/returns", "Returns", f"\n\n[Ask]({locale}/contact)") for locale in ("/en-gb", "")]
    assert [merged.url for merged in merge_copies(hits)] == ["https://acme.test/returns"]


def test_a_title_that_the_chunk_shortens_or_lacks_still_decides():
    def hits(text, *titles):
        return merge_copies([Hit(f"https://acme.test/{n}", t, text, 1) for n, t in enumerate(titles)])

    assert len(hits(BODY, "Board S55", "Board S65", "Board S55")) == 2
    assert len(hits(f"Retu…\n\n{BODY}", "Returns | Acme UK", "Returns | Acme US", "Returning")) == 2
