"""What every mirror promises."""

import asyncio
import uuid
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from ingest.config.schema import MirrorConfig
from ingest.core.errors import PermanentError
from ingest.mirrors.base import MirrorEntry
from ingest.mirrors.drive.mirror import DriveMirror
from ingest.mirrors.folder import FolderMirror
from tests.adapters import closing, eventually, live, required
from tests.mirrors import pages
from tests.mirrors.pages import put
from tests.servers.drive import DriveServer

pytestmark = pytest.mark.anyio


@pytest.fixture(params=["folder", "drive", "shared-drive", live("real-drive")])
def build(request, tmp_path):
    """Builds mirrors that all name one folder."""
    if request.param == "folder":
        yield lambda: FolderMirror(tmp_path / "not yet made")
    elif request.param == "real-drive":
        config = MirrorConfig(provider="drive", folder=required("INGEST_TEST_DRIVE_FOLDER"))
        yield partial(DriveMirror, config, Path(required("GOOGLE_DRIVE_CREDENTIALS")))
    else:
        shared = request.param == "shared-drive"
        with DriveServer(shared_drive=shared) as server:
            credentials = server.write_credentials(tmp_path / "drive.json", service_account=shared)
            yield partial(DriveMirror, server.config(), credentials)


@pytest.fixture
def host():
    """Keeps a test's pages apart from whatever else a real folder holds."""
    return f"{uuid.uuid4().hex[:12]}.test"


@pytest.fixture
def page(host):
    return partial(pages.page, host=host)


@pytest.fixture
async def connect(build, host):
    """Each mirror that it gives knows nothing of the others, like that of a later run."""
    async with AsyncExitStack() as stack:
        yield lambda: stack.enter_async_context(closing(build()))
        mirror = await stack.enter_async_context(closing(build()))
        for entry in await listed(mirror, host):
            await mirror.remove(entry.handle)


@pytest.fixture
async def mirror(connect):
    return await connect()


@pytest.fixture
def holds(mirror, host):
    """Asserts that the mirror has exactly these files, given by handle."""

    def holds(files):
        entries = {MirrorEntry(handle, f.site, f.doc_id, f.url, f.checksum) for handle, f in files.items()}
        return eventually(lambda: listed(mirror, host), entries)

    return holds


async def listed(mirror, host):
    return {entry async for entry in mirror.entries() if host in entry.url}


async def test_checking_and_locating_write_nothing(mirror, page, holds):
    await mirror.check()
    assert await mirror.locate(page("/a")) == await mirror.locate(page("/a"))
    await holds({})


async def test_a_file_is_stored_byte_for_byte(mirror, page, holds):
    file = page("/产品/it's", "会议平板 😀\r\n--boundary--\r\n\r\n\0", site="it's 中文" * 12)
    await holds({await put(mirror, file): file})


async def test_a_changed_page_keeps_its_file(mirror, page, holds):
    handle = await put(mirror, page("/a"))
    for _ in range(2):
        assert await put(mirror, page("/a", "New text.")) == handle
    await holds({handle: page("/a", "New text.")})


async def test_a_later_run_finds_the_file_without_any_state(mirror, connect, page, holds):
    handle = await put(mirror, page("/a"))
    await holds({handle: page("/a")})
    assert await (await connect()).locate(page("/a")) == handle


@pytest.mark.parametrize("written", [False, True])
async def test_a_run_that_died_with_a_handle_is_finished_by_the_next(mirror, connect, page, holds, written):
    handle = await mirror.locate(page("/a"))
    if written:
        await mirror.write(handle, page("/a"))
    await (await connect()).write(handle, page("/a", "New text."))
    await holds({handle: page("/a", "New text.")})


async def test_paths_that_look_alike_get_a_file_each(mirror, page, host, holds):
    paths = ["/", "/index", "/a/b", "/a_b", "/A/B", "/a/b?x=1", "/con", "/" + "长" * 200, "/" + "长" * 201]
    files = [*map(page, paths), page("/a/b", host=f"docs.{host}")]
    handles = await asyncio.gather(*(put(mirror, file) for file in files))
    assert len({handle.casefold() for handle in handles}) == len(files)
    await holds(dict(zip(handles, files, strict=True)))


async def test_a_removed_page_may_be_removed_again_and_may_return(mirror, page, holds):
    gone, kept = await put(mirror, page("/gone")), await put(mirror, page("/kept"))
    for handle in (gone, gone, await mirror.locate(page("/never-written"))):
        await mirror.remove(handle)
    await holds({kept: page("/kept")})
    await mirror.write(gone, page("/gone"))
    await holds({kept: page("/kept"), gone: page("/gone")})


async def test_another_sites_file_is_a_conflict_until_it_is_removed(mirror, connect, page, holds):
    theirs = await put(mirror, page("/a", site="first"))
    await holds({theirs: page("/a", site="first")})
    for asked in (mirror, await connect()):
        with pytest.raises(PermanentError, match="belongs to the site first"):
            await asked.locate(page("/a", site="second"), adopt=True)
    await mirror.remove(theirs)
    await holds({await put(mirror, page("/a", site="second")): page("/a", site="second")})


async def test_a_renamed_site_carries_its_file_over_by_its_handle(mirror, page, holds):
    handle = await put(mirror, page("/a"))
    renamed = replace(page("/a"), site="renamed")
    await mirror.write(handle, renamed)
    assert await mirror.locate(renamed) == handle
    await holds({handle: renamed})
