import asyncio
import json
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from ingest.core.errors import (
    BlockedError,
    ConfigError,
    PermanentError,
    QuotaError,
    ThrottledError,
    TransientError,
)
from ingest.mirrors.drive.credentials import read_credentials
from ingest.mirrors.drive.mirror import DriveMirror
from tests.adapters import closing
from tests.mirrors.pages import page, put
from tests.servers.base import HANG_UP, Answer, LoopbackServer, self_signed
from tests.servers.drive import ROBOT, DriveServer, drive_error

pytestmark = pytest.mark.anyio


@pytest.fixture
def server():
    with DriveServer() as server:
        yield server


@pytest.fixture
async def connect(server, tmp_path):
    def connect(*, service_account=False):
        credentials = server.write_credentials(tmp_path / "drive.json", service_account=service_account)
        return stack.enter_async_context(closing(DriveMirror(server.config(), credentials)))

    async with AsyncExitStack() as stack:
        yield connect


@pytest.fixture
async def mirror(connect):
    return await connect()


def uploads(answer):
    return lambda call: call.path.startswith("/upload") and answer


async def test_a_new_page_costs_one_write_and_a_later_run_lists_the_folder_once(server, mirror, connect):
    files = [page(f"/p{i}") for i in range(60)]
    handles = [await put(mirror, file) for file in files]
    assert len(server.writes()) == 60
    server.calls.clear()
    later = await connect()
    assert [await later.locate(file) for file in files] == handles
    assert [call.path for call in server.calls].count("/drive/v3/files") == 2  # its two pages


async def test_a_lost_reply_makes_no_second_file(server, mirror):
    server.override = uploads(HANG_UP)
    with pytest.raises(TransientError):
        await put(mirror, page("/a"))
    server.override = None
    await put(mirror, page("/a", "New text."))
    assert server.texts() == [("a.txt", page("/a", "New text.").content.decode())]


async def test_a_create_that_is_sent_twice_makes_one_file(server, mirror):
    def send_it_twice(call):
        if call.method == "POST" and call.path.startswith("/upload"):
            server.respond(call)

    server.intercept = send_it_twice
    await put(mirror, page("/a"))
    assert [call.status for call in server.writes()] == [409, 200]
    assert server.texts() == [("a.txt", page("/a").content.decode())]


async def test_files_written_at_once_arrive_byte_for_byte(server, mirror):
    files = [page(f"/p{i}", f"From here\r\n--\r保修 {i}\n\n") for i in range(8)]
    await asyncio.gather(*(put(mirror, file) for file in files))
    assert [text.encode() for _, text in server.texts()] == [file.content for file in files]
    assert all(call.path.startswith(("/token", "/drive/v3/", "/upload/drive/v3/")) for call in server.calls)


async def test_the_proxy_variables_are_obeyed(server, connect, monkeypatch):
    with LoopbackServer() as proxy:
        proxy.respond = server.respond
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        await put(await connect(), page("/a"))
        assert len(server.texts()) == 1 and not server.calls

        proxy.calls.clear()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        await put(await connect(), page("/b"))
        assert len(server.texts()) == 2 and not proxy.calls

        monkeypatch.setenv("no_proxy", "")
        monkeypatch.setenv("http_proxy", proxy.url.replace("http://", "socks://me:hush@"))
        with pytest.raises(BlockedError, match="HTTPS_PROXY") as caught:
            await (await connect()).check()
        assert "hush" not in str(caught.value)


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"])
async def test_a_private_certificate_is_trusted_once_it_is_named(tmp_path, monkeypatch, variable):
    async def write():
        async with closing(
            DriveMirror(server.config(), server.write_credentials(tmp_path / "key"))
        ) as mirror:
            await put(mirror, page("/a"))

    with DriveServer(tls=self_signed(tmp_path / "server.pem")) as server:
        with pytest.raises(TransientError, match="CERTIFICATE_VERIFY_FAILED"):
            await write()
        monkeypatch.setenv(variable, str(tmp_path / "missing.pem"))
        with pytest.raises(BlockedError, match=variable):
            await write()
        monkeypatch.setenv(variable, str(tmp_path / "server.pem"))
        await write()
        assert len(server.texts()) == 1


async def test_a_create_that_lands_late_is_updated(server, mirror, connect):
    handle = await put(mirror, page("/a"))
    not_yet = iter([drive_error(404, "notFound")])
    server.intercept = lambda call: call.method == "PATCH" and next(not_yet, None)
    await (await connect()).write(handle, page("/a", "New text."))
    assert server.texts() == [("a.txt", page("/a", "New text.").content.decode())]


@pytest.mark.parametrize("fate", ["deleted", "moved"])
async def test_a_file_that_left_for_good_is_replaced_by_a_new_one(server, mirror, fate):
    handle = await put(mirror, page("/a"))
    if fate == "deleted":
        del server.files[handle]
    else:
        server.files[handle]["parents"] = ["elsewhere"]
    with pytest.raises(FileNotFoundError):
        await mirror.write(handle, page("/a"))
    assert await put(mirror, page("/a")) != handle
    assert [name for name, _ in server.texts()] == ["a.txt"]


async def test_a_removed_file_goes_to_the_trash_and_comes_back_from_there(server, mirror, connect):
    handle = await put(mirror, page("/a"))
    await mirror.remove(handle)
    assert server.files[handle]["trashed"]
    assert await put(await connect(), page("/a")) == handle
    assert len(server.texts()) == len(server.files) == 1


async def test_a_file_is_found_after_a_rename_and_through_another_oauth_client(server, mirror, connect):
    handle = await put(mirror, page("/a"))
    server.files[handle].update(name="Renamed.txt", appProperties={})
    assert await put(await connect(), page("/a")) == handle
    assert server.files[handle]["name"] == "Renamed.txt"


@pytest.mark.parametrize("adopt", [False, True])
async def test_another_tools_file_is_taken_only_when_asked(server, mirror, adopt):
    theirs = server.add_file("blog_ideas.txt", "From n8n.")
    assert (await put(mirror, page("/blog/ideas"), adopt=adopt) == theirs) is adopt
    assert len({name for name, _ in server.texts()}) == (1 if adopt else 2)
    assert (server.files[theirs]["content"] == b"From n8n.") is not adopt


async def test_an_expired_access_token_is_renewed(server, mirror):
    await put(mirror, page("/a"))
    server.tokens.clear()
    await put(mirror, page("/b"))
    assert len(server.texts()) == 2


async def test_a_revoked_sign_in_says_how_to_sign_in_again(server, mirror):
    server.KEY = "another"
    with pytest.raises(BlockedError, match=r"7 days.*ingest auth drive"):
        await mirror.check()


async def test_a_service_account_is_sent_to_a_shared_drive(connect):
    mirror = await connect(service_account=True)
    for attempt in (mirror.check, lambda: put(mirror, page("/a"))):
        with pytest.raises(BlockedError, match=f"shared drive and add {ROBOT}"):
            await attempt()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"id": "another"}, "shows no folder"),
        ({"trashed": True}, "in the trash"),
        ({"mimeType": "text/plain"}, "is a file"),
        ({"capabilities": {"canAddChildren": False}}, "read-only"),
    ],
)
async def test_check_says_what_is_wrong_with_the_folder(server, mirror, change, words):
    server.folder |= change
    with pytest.raises(BlockedError, match=words):
        await mirror.check()


async def test_losing_the_folder_does_not_pass_for_a_removed_file(server, mirror):
    handle = await put(mirror, page("/a"))
    server.intercept = lambda call: drive_error(404, "notFound")
    for attempt in (lambda: mirror.remove(handle), lambda: mirror.write(handle, page("/a"))):
        with pytest.raises(BlockedError, match="shows no folder"):
            await attempt()


@pytest.mark.parametrize(
    ("answer", "family"),
    [
        (drive_error(403, "userRateLimitExceeded"), ThrottledError),
        (drive_error(429, "rateLimitExceeded"), ThrottledError),
        (drive_error(500, "backendError"), TransientError),
        (Answer("<h1>Sign in to the network</h1>"), TransientError),
        (Answer("<h1>Anmeldung nötig</h1>".encode("latin-1")), TransientError),
        (Answer("<h1>Bad gateway</h1>", 502), TransientError),
        (drive_error(403, "dailyLimitExceeded"), QuotaError),
        (drive_error(403, "storageQuotaExceeded"), BlockedError),
        (drive_error(403, "accessNotConfigured"), BlockedError),
        (drive_error(403, "insufficientPermissions"), BlockedError),
        (drive_error(401, "authError"), BlockedError),
        (drive_error(403, "insufficientFilePermissions"), PermanentError),
        (drive_error(400, "badRequest"), PermanentError),
    ],
)
async def test_a_failed_upload_raises_its_family(server, mirror, answer, family):
    server.intercept = uploads(answer)
    with pytest.raises(family) as caught:
        await put(mirror, page("/a"))
    assert caught.type is family


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("not JSON hush", "not a JSON object"),
        (json.dumps({"installed": {"client_secret": "hush"}}), "OAuth client, not a sign-in"),
        (json.dumps({"type": "external_account"}), "neither"),
        (json.dumps({"client_id": "id", "client_secret": "hush"}), "lacks refresh_token"),
    ],
)
def test_a_wrong_credentials_file_is_explained_and_not_shown(tmp_path, content, words):
    (tmp_path / "drive.json").write_text(content)
    with pytest.raises(ConfigError, match=words) as caught:
        read_credentials(tmp_path / "drive.json")
    assert "hush" not in str(caught.value)


def test_credentials_pasted_in_place_of_their_path_are_not_shown():
    with pytest.raises(ConfigError, match="in place of a path") as caught:
        read_credentials(Path('{"refresh_token": "hush"}'))
    assert "hush" not in str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
async def test_credentials_saved_on_windows_work(server, mirror, tmp_path, encoding):
    file = tmp_path / "drive.json"
    file.write_text(file.read_text(), encoding)
    await put(mirror, page("/a"))
    assert len(server.texts()) == 1
