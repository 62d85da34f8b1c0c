import pytest

from ingest.app.questions import EvalQuestion, read_questions
from ingest.core.errors import ConfigError

EXPECTED = [EvalQuestion('Is the 55" in,\nor out; 有货吗?', "/stock", "24"), EvalQuestion("Why?", "/why")]
CSV = (
    "Question,PAGE, Evidence ,Notes\r\n"
    '"Is the 55"" in,\nor out; 有货吗?",/stock,24,x\r\n,,,\r\n\r\nWhy?,/why\r\n'
)


def separated_by(delimiter):
    return CSV.replace(",", delimiter).replace(f"in{delimiter}", "in,")


@pytest.fixture
def read(tmp_path):
    def questions(text, encoding="utf-8"):
        (tmp_path / "questions").write_bytes(text.encode(encoding))
        return read_questions(tmp_path / "questions")

    return questions


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CSV, "utf-8-sig"),
        (CSV.replace("\r\n", "\r"), "utf-8"),
        (separated_by(";"), "utf-8"),
        ("sep=~\r\n" + separated_by("~"), "utf-8-sig"),
        (separated_by("\t"), "utf-16"),
        ("Questions,by page,,\r\n,,,\r\n" + CSV, "utf-8"),
        (
            '{"Question": "Is the 55\\" in,\\nor out; 有货吗?", "Page": "/stock", "EVIDENCE": 24}\n\n'
            '{"question": "Why?", "page": "/why", "evidence": null, "confidence": 1}',
            "utf-8",
        ),
    ],
)
def test_every_way_of_saving_gives_the_same_questions(read, text, encoding):
    assert read(text, encoding) == EXPECTED


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("question,page,evidnce\nWhy?,/a,24", "line 2 has `evidnce`.*mean `evidence`"),
        ("qestion,page\nWhy?,/a", "`qestion`.*mean `question`"),
        ('{"question": "Why?", "page": "/a", "expected_evidence": "24"}', "line 1 has `expected_evidence`"),
        ('{"question": "Why?", "page": "/a", "evidence": "1", "Evidence": "2"}', "`evidence` twice"),
        ('{"question": "Why?", "page": "/a", "evidence": ["1", "2"]}', "`evidence` must be one piece"),
        ('\n{"question": "Why?", "page": "/a",}', "line 2 is not JSON: .*column"),
        ('["Why?", "/a"]', "line 1 is not a JSON object"),
        ('sep=,\nquestion,page\n"Two\nlines",/a\nWhy?,', "line 5 has no `page`"),
        ("question,page\nIf so, why?,/a", "line 2 has 3 cells, and the header has 2"),
        ('question,page\n"Why?,/a\nHow?,/b', "line 2 cannot be read as CSV"),
        ("Why?,/a", "no header with `question` and `page`"),
        ("question,page\n,\n", "has no questions"),
        ("", "has no questions"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(read, text, message):
    with pytest.raises(ConfigError, match=message):
        read(text)


def test_a_file_named_as_json_is_not_taken_for_csv(tmp_path):
    (tmp_path / "q.jsonl").write_text('# ours\n{"question": "Why?", "page": "/a"}')
    with pytest.raises(ConfigError, match="line 1 is not JSON"):
        read_questions(tmp_path / "q.jsonl")


def test_a_legacy_encoding_is_refused(read):
    with pytest.raises(ConfigError, match=r"line 2.*UTF-8"):
        read("question,page\n保修多久,/a", "gbk")


def test_evidence_under_another_name_is_pointed_out(read, caplog):
    assert read("question,page,answer\nWhy?,/a,24") == [EvalQuestion("Why?", "/a")]
    assert "Not read: answer" in caplog.text
