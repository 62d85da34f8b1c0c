from ingest.app.rescoring import rescore
from ingest.core.records import Hit, Query


def order(question, *bodies):
    hits = [
        Hit("https://acme.test/s55", "Board S55", f"Board S55\n\n{body}", 0.5, cosine=0.5) for body in bodies
    ]
    found = rescore(Query(question, b"", 5, "hybrid", english_only=True), hits)
    assert [hit.score for hit in found] == sorted((min(hit.score, 1) for hit in found), reverse=True)
    return [hit.text.partition("\n\n")[2] for hit in found]


def test_the_words_that_name_the_page_do_not_choose_among_its_chunks():
    slogan, answer = "Meet the Board S55, our best board.", "Each one ships with a stylus."
    assert order("Does the Board S55 have a stylus?", slogan, answer)[0] == answer


def test_a_question_about_a_price_prefers_a_text_that_has_one():
    assert order("How much is it?", "It has 2 ports.", "It is yours for $2.")[0] == "It is yours for $2."


def test_a_question_that_the_model_cannot_read_keeps_its_order():
    assert order("保修多久", "外观", "保修 24 个月") == ["外观", "保修 24 个月"]
