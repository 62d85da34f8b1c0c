import pytest

from ingest.config.environment import Environment
from ingest.core.errors import ConfigError


def load(project, content):
    project.write(".env", content)
    return Environment.load(project.root / "sites")


@pytest.mark.parametrize(
    "content",
    [
        "GEMINI_API_KEY=abc-1",
        "GEMINI_API_KEY = abc-1  \r\n",
        "export GEMINI_API_KEY='abc-1'",
        'GEMINI_API_KEY="abc-1" # ours',
        "GEMINI_API_KEY=“abc-1”",
        "GEMINI_API_KEY=abc-1\u200b\xa0",
        "\xa0GEMINI_API_KEY\xa0=\xa0abc-1",
        "PART=abc\nGEMINI_API_KEY=${PART}-1",
        "GEMINI_API_KEY=\nGEMINI_API_KEY=abc-1",
        "not a setting\nGEMINI_API_KEY=abc-1",
        "GEMINI_API_KEY=abc-1".encode("utf-8-sig"),
        "GEMINI_API_KEY=abc-1\r\n".encode("utf-16"),
        "# 密钥\nGEMINI_API_KEY=abc-1".encode("gbk"),
    ],
)
def test_however_it_is_saved(project, content):
    assert load(project, content).get("GEMINI_API_KEY") == "abc-1"


def test_a_windows_path_in_double_quotes_keeps_its_backslashes(project):
    path = r"C:\new\token.json"
    assert load(project, f'GOOGLE_DRIVE_CREDENTIALS="{path}"').get("GOOGLE_DRIVE_CREDENTIALS") == path


def test_the_process_wins_then_the_working_directory(project, monkeypatch):
    monkeypatch.setenv("FIRST", "process")
    monkeypatch.setenv("THIRD", " ")
    project.write("elsewhere/.env", "FIRST=here\nSECOND=here\nTHIRD=")
    env = load(project, "FIRST=beside\nSECOND=beside\nTHIRD=beside")
    assert [env.get(name) for name in ("FIRST", "SECOND", "THIRD")] == ["process", "here", "beside"]


def test_a_path_is_relative_to_its_file(project):
    assert load(project, "INGEST_HOME=data").home == project.root / "data"


def test_a_missing_key_names_where_it_was_looked_for_and_the_line_that_may_be_it(project):
    env = load(project, "# keys\n\nGEMINI_API_KEY: abc-1\n")
    with pytest.raises(ConfigError, match=r"GEMINI_API_KEY is not set.*\.env, line 3.*--local") as refused:
        env.require("GEMINI_API_KEY", "embeddings")
    assert "abc-1" not in str(refused.value)


def test_a_value_in_a_legacy_charset_is_refused_once_it_is_used(project):
    env = load(project, "GEMINI_API_KEY=abc-1\nINGEST_HOME=数据".encode("gbk"))
    assert env.get("GEMINI_API_KEY") == "abc-1"
    with pytest.raises(ConfigError, match="save it as UTF-8"):
        env.get("INGEST_HOME")


def test_a_virtual_environment_named_dot_env_is_passed_over(project):
    project.write(".env/pyvenv.cfg", "")
    assert Environment.load(project.root / "sites").get("GEMINI_API_KEY") is None
