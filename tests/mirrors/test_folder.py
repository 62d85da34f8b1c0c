import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.core.errors import BlockedError, PermanentError
from ingest.mirrors.folder import FolderMirror
from ingest.mirrors.naming import file_names
from tests.mirrors.pages import page, put

pytestmark = pytest.mark.anyio


@pytest.fixture
def mirror(tmp_path):
    return FolderMirror(tmp_path)


@pytest.mark.parametrize(
    ("path", "name"), [("/", "index.txt"), ("/blog/ideas", "blog_ideas.txt"), ("/产品/白板", "产品_白板.txt")]
)
async def test_a_file_is_named_after_its_path_and_cites_its_page(mirror, tmp_path, path, name):
    await put(mirror, page(path))
    assert [file.name for file in tmp_path.iterdir()] == [name]
    assert (tmp_path / name).read_text("utf-8").startswith(f"URL: {page(path).url}\n")


@given(st.text(st.characters(codec="utf-8"), max_size=300))
def test_any_path_gives_names_that_every_disk_takes(path):
    file = page(f"/{path}")
    for name in file_names(file.url, file.doc_id):
        assert len(name.encode()) <= 150 and name.endswith(".txt") and not name.startswith(".")
        assert name.isprintable() and not set(name) & set('\\/:*?"<>|')


async def test_a_persons_file_is_neither_replaced_listed_nor_removed(mirror, tmp_path):
    handle = await mirror.locate(page("/notes"))
    (tmp_path / handle).write_text("Mine.")
    with pytest.raises(FileNotFoundError):
        await mirror.write(handle, page("/notes"))
    ours = await put(mirror, page("/notes"))
    await mirror.remove(handle)
    assert [entry.handle async for entry in mirror.entries()] == [ours]
    assert (tmp_path / handle).read_text() == "Mine."


async def test_another_tools_file_is_adopted_when_asked(mirror, tmp_path):
    (tmp_path / "blog-ideas.txt").write_text("From n8n.")
    await put(mirror, page("/blog/ideas"), adopt=True)
    assert [(f.name, f.read_bytes()) for f in tmp_path.iterdir()] == [
        ("blog-ideas.txt", page("/blog/ideas").content)
    ]


async def test_a_file_saved_by_a_windows_editor_is_still_ours_and_shows_as_changed(mirror, tmp_path):
    handle = await put(mirror, page("/a"))
    (tmp_path / handle).write_bytes(codecs.BOM_UTF8 + page("/a").content.replace(b"\n", b"\r\n"))
    (entry,) = [entry async for entry in mirror.entries()]
    assert (entry.site, entry.doc_id) == ("acme", page("/a").doc_id)
    assert entry.checksum != page("/a").checksum


async def test_two_runs_that_were_promised_one_name_do_not_overwrite_each_other(mirror, tmp_path):
    other, theirs = FolderMirror(tmp_path), page("/a", site="other", host="other.test")
    handle = await other.locate(theirs)
    assert await put(mirror, page("/a")) == handle
    with pytest.raises(FileNotFoundError):
        await other.write(handle, theirs)
    await put(other, theirs)
    assert sorted([entry.site async for entry in mirror.entries()]) == ["acme", "other"]


@pytest.mark.parametrize("handle", ["../outside.txt", "inner/a.txt", "a.json"])
async def test_a_handle_is_only_ever_a_name_in_the_folder(mirror, handle):
    with pytest.raises(PermanentError):
        await mirror.write(handle, page("/a"))


async def test_a_folder_that_cannot_be_made_names_the_setting(tmp_path):
    (tmp_path / "file").touch()
    mirror = FolderMirror(tmp_path / "file" / "mirror")
    for attempt in (mirror.check, lambda: put(mirror, page("/a"))):
        with pytest.raises(BlockedError, match=r"mirror\.folder"):
            await attempt()


async def test_only_others_text_files_are_unowned_and_the_trash_keeps_each(mirror, tmp_path):
    await put(mirror, page("/a"))
    (tmp_path / "prices.pdf").write_text("No text file.")
    for text in ("first", "second"):
        (tmp_path / "v50.txt").write_text(text)
        (file,) = [file async for file in mirror.unowned()]
        await mirror.trash(file)
        await mirror.trash(file)
    assert {path.name for path in tmp_path.iterdir()} == {"a.txt", "prices.pdf", ".trash"}
    assert {path.read_text() for path in (tmp_path / ".trash").rglob("v50.txt")} == {"first", "second"}
