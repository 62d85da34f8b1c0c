"""Reading the notes folder."""

import os

import pytest

from ingest.config.load import site_from_data
from ingest.core.errors import PermanentError
from ingest.fetch.transport import MAX_PAGE_BYTES
from ingest.sync.notes.folder import read_folder
from ingest.sync.notes.front_matter import FrontMatter, split_front_matter


@pytest.fixture
def read(tmp_path):
    def read(files, **settings):
        for name, data in files.items():
            (path := tmp_path / "notes" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data.encode() if isinstance(data, str) else data)
        data = {"start": "https://acme.example/sitemap.xml", "notes": "../notes", **settings}
        bodies = {}
        contents = read_folder(site_from_data(data, tmp_path / "sites" / "acme.yaml"), bodies.__setitem__)
        return contents, {note.file: bodies[note.document] for note in contents.notes}

    return read


@pytest.mark.parametrize(
    ("text", "front", "body"),
    [
        ("# A\n---\nurl: /a\n---\n", FrontMatter(), None),
        ("---\nA rule opens this.\n---\nB", FrontMatter(), None),
        ("\n--- \n# why\nReplaces: '/a' # old\ntags: [x]\n...\nB", FrontMatter(replaces="/a"), "B"),
        ("---\ntitle: 007\nurl:\xa0/a\n---", FrontMatter("007", "/a"), ""),
    ],
)
def test_front_matter(text, front, body):
    assert split_front_matter(text) == (front, text if body is None else body)


@pytest.mark.parametrize(
    ("lines", "says"),
    [
        ("replaces: [/a\n---", "not valid YAML"),
        ("replaces：/a\n---", "not valid YAML"),
        ("replaces: /a\nreplaces: /b\n---", "not valid YAML"),
        ("replaces: /a", "no end"),
        ("replaces: [/a, /b]\n---", "one value"),
        ("replaces:\n---", "one value"),
        ("replace: /a\n---", "Did you mean"),
    ],
)
def test_front_matter_that_is_wrong_is_refused(lines, says):
    with pytest.raises(PermanentError, match=says):
        split_front_matter(f"---\n{lines}\nText")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_note_is_read_as_editors_save_it(read, encoding):
    text = "---\r\nreplaces: www.acme.example/a?utm_source=x#top\r\nurl: /b\r\n---\r\n保修三年\r\n"
    contents, bodies = read({"售后/保修.MD": text.encode(encoding)})
    [note] = contents.notes
    assert (note.replaces, note.link) == ("https://www.acme.example/a", "https://acme.example/b")
    assert bodies == {"售后/保修.MD": "保修三年\n".encode()}


def test_what_editors_leave_is_ignored_and_other_types_are_named(read):
    left = (".a.md", "~$a.docx", "a.md~", "#a.md#", "a.md.swp", "Thumbs.db", ".git/a.md", "copy/index.txt")
    contents, bodies = read(dict.fromkeys((*left, "a.md", "a.doc"), "A"), mirror={"folder": "../notes/copy"})
    assert (list(bodies), list(contents.skipped), contents.unread) == (["a.md"], ["a.doc"], {})


def test_a_bad_file_is_named_and_the_others_are_read(read, tmp_path):
    read({"large.txt": ""})
    os.truncate(tmp_path / "notes" / "large.txt", MAX_PAGE_BYTES + 1)
    (tmp_path / "notes" / "broken.md").symlink_to("nowhere")
    files = {
        "gbk.txt": "保修三年".encode("gbk"),
        "gbk.html": '<meta charset="gbk"><p>保修三年'.encode("gbk"),
        "excluded.md": "---\nreplaces: /cart\n---\nA",
        "foreign.md": "---\nreplaces: https://other.example/a\n---\nA",
        "mail.md": "---\nurl: ftp://acme.example/a\n---\nA",
    }
    contents, bodies = read(files, exclude=["/cart"])
    says = {"large.txt": "MB", "broken.md": "cannot be read", "gbk.txt": "UTF-8", "mail.md": "no address"}
    says |= {"excluded.md": "exclude: /cart", "foreign.md": "another host"}
    assert {
        name: says[name] in why and name in why for name, why in contents.unread.items()
    } == dict.fromkeys(says, True)
    assert "保修三年" in bodies["gbk.html"].decode()
