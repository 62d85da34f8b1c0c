import pytest

from ingest.chunk.chunks import chunk_page
from ingest.config.schema import ChunkConfig, EmbedConfig
from ingest.core.records import Query, Record
from ingest.core.text import Passage
from ingest.embedders.local import LocalEmbedder
from ingest.stores.fusion import fuse
from ingest.stores.keywords import latin_share, question_terms, terms
from ingest.stores.local.store import LocalStore


def ranking(cosines, keyword_scores, text="warranty", english_only=False):
    scores = fuse(Query(text, b"", 5, "hybrid", english_only=english_only), cosines, keyword_scores)
    return sorted(scores, key=scores.get, reverse=True)


@pytest.mark.parametrize(
    ("asked", "written"),
    [
        ("mounting", "It mounts anywhere"),
        ("cafe", "Café"),
        ("Ｓ５５", "s55"),
        ("shared buffers", "shared_buffers"),
        ("pro 55", "S55Pro"),
        ("保修期", "阀门的保修期为两年"),
        ("HDMI接口", "两个 HDMI 接口"),
        ("Доставка", "доставка"),
    ],
)
def test_a_question_matches_other_spellings(asked, written):
    assert set() < set(question_terms(asked)) <= set(terms(written))


@pytest.mark.parametrize(("name", "other"), [("-E", "-e"), ("%c", "c"), ("C++", "C#"), ("-a", "a")])
def test_punctuation_tells_short_names_apart(name, other):
    asked = set(question_terms(f"What does {name} do?"))
    assert asked & set(terms(f"Use {name} here")) > asked & set(terms(f"Use {other} here"))


def test_a_question_loses_its_asking_words_unless_they_are_names_or_all_it_has():
    assert question_terms("How do I mount it? What's the WHO for?") == terms("mount it WHO for")
    assert question_terms("Who are you?") == terms("who are you")


def test_terms_are_safe_in_a_query_language():
    assert all(map(str.isalnum, terms("a\" OR 'b' NEAR(c*) --d_e \\f %s \x00 _ 阀门。C++")))


@pytest.mark.parametrize(
    ("text", "share"), [("Où est-il?", 1), ("42", 1), ("NearHub 保修期", 0.25), ("Цена", 0)]
)
def test_latin_share_counts_words(text, share):
    assert latin_share(text) == share


def test_keywords_decide_where_the_model_cannot_read_the_question():
    cosines, matches = {"near": 0.9, "matching": 0.2, "far": 0.1}, {"matching": 7.0}
    assert ranking(cosines, matches, "保修期多久")[0] == "near"
    assert ranking(cosines, matches, "保修期多久", english_only=True) == ["matching", "near", "far"]


def test_a_model_whose_cosines_lie_close_together_ranks_alike():
    cosines = {n: 0.7 - n / 40 for n in range(21)}
    matches = {n: float(n * 7 % 11) for n in range(21)}
    squeezed = {n: 1 - (1 - cosine) / 5 for n, cosine in cosines.items()}
    assert ranking(squeezed, matches) == ranking(cosines, matches) != list(cosines)


@pytest.mark.anyio
async def test_the_real_model_and_keywords_find_article_numbers_meanings_and_chinese(tmp_path):
    sections = [f"## Bracket WM-{4100 + n}\n\nA steel wall bracket for boards." for n in range(60)]
    sections += [
        f"## 阀门\n\n{text}" for text in ("保修期为两年。", "五个工作日内送达。", "适用于高温管道。")
    ]
    sections += ["## Returns\n\nSend the parcel back within thirty days and we refund the full price."]
    texts = [chunk.text for chunk in chunk_page("Shop", [*map(Passage, sections)], ChunkConfig())]
    answers = {f"How heavy a board does the WM-{4100 + n} hold?": f"WM-{4100 + n}" for n in range(0, 60, 3)}
    answers |= {"Will my money be reimbursed?": "refund", "阀门保修多久？": "两年"}

    embedder, store = LocalEmbedder(EmbedConfig()), LocalStore(tmp_path / "index")
    await store.create(await embedder.width())
    vectors = (await embedder.embed(texts)).vectors
    await store.write(
        upsert=[Record(text, v, {"text": text}) for text, v in zip(texts, vectors, strict=True)]
    )
    for question, answer in answers.items():
        vector = await embedder.embed_query(question)
        (hit,) = await store.search(Query(question, vector, 1, "hybrid", english_only=True))
        assert answer in hit.text, question
    await embedder.close()
    await store.close()
