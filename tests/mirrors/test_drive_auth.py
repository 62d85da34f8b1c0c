import asyncio
import json
import ssl
import threading
import webbrowser
from pathlib import Path
from types import SimpleNamespace

import certifi
import httpx
import pytest
import typer
from typer.testing import CliRunner

from ingest.cli.auth import auth_app
from ingest.core.errors import BlockedError, ConfigError
from ingest.mirrors.drive.auth import SignIn
from ingest.mirrors.drive.mirror import DriveMirror
from tests.adapters import closing
from tests.mirrors.pages import page, put
from tests.servers.base import self_signed
from tests.servers.drive import DriveServer


@pytest.fixture
def server(monkeypatch, tmp_path):
    monkeypatch.setenv("OAUTHLIB_INSECURE_TRANSPORT", "1")  # the loopback server has no certificate
    monkeypatch.setenv("INGEST_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    with DriveServer() as server:
        server.write_client(tmp_path / "client.json")
        yield server


def auth_drive(*arguments):
    app = typer.Typer()
    app.add_typer(auth_app, name="auth")
    return CliRunner().invoke(app, ["auth", "drive", *arguments], catch_exceptions=False)


def consent(address):
    """Where the browser ends once the user has agreed."""
    return httpx.get(address).headers["location"]


def assert_opens_the_mirror(server, printed):
    async def write():
        async with closing(DriveMirror(server.config(), credentials)) as mirror:
            await put(mirror, page("/a"))

    credentials = Path(printed.splitlines()[-1].removeprefix("GOOGLE_DRIVE_CREDENTIALS="))
    asyncio.run(write())
    assert len(server.texts()) == 1
    assert credentials.is_absolute() and credentials.stat().st_mode & 0o077 == 0
    assert server.KEY not in printed


def test_signing_in_with_a_browser(server, monkeypatch):
    def visit(address, **_):
        threading.Thread(target=lambda: httpx.get(consent(address)), daemon=True).start()

    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr(webbrowser, "get", lambda _: SimpleNamespace(open=visit))
    assert_opens_the_mirror(server, auth_drive("--client", "client.json").output)


def test_signing_in_on_a_server_by_pasting_the_address(server, monkeypatch):
    def paste(*_, **__):
        (address,) = [line for line in "".join(shown).splitlines() if line.startswith(server.url)]
        return f" '{consent(address)}' "

    shown = []
    for variable in ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("SSH_CONNECTION", "yes")
    monkeypatch.setattr(typer, "echo", lambda text, **_: shown.append(f"{text}\n"))
    monkeypatch.setattr(typer, "prompt", paste)
    auth_drive("--client", "client.json", "-o", "keys/drive.json")
    assert_opens_the_mirror(server, "".join(shown))


@pytest.mark.parametrize("usual_bundle", ["", certifi.where()], ids=["alone", "beside REQUESTS_CA_BUNDLE"])
def test_ssl_cert_file_is_trusted_from_signing_in_to_a_write(tmp_path, monkeypatch, usual_bundle):
    def sign_in():
        SignIn(server.write_client(tmp_path / "client.json"), tmp_path / "drive.json").by_pasting(
            lambda address: httpx.get(address, verify=browser).headers["location"]
        )

    monkeypatch.delenv("CURL_CA_BUNDLE", raising=False)
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", usual_bundle)
    with DriveServer(tls=self_signed(tmp_path / "server.pem")) as server:
        browser = ssl.create_default_context(cafile=tmp_path / "server.pem")
        with pytest.raises(BlockedError, match="CERTIFICATE_VERIFY_FAILED"):
            sign_in()
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "server.pem"))
        sign_in()
        assert_opens_the_mirror(server, f"GOOGLE_DRIVE_CREDENTIALS={tmp_path / 'drive.json'}")
    assert any(b"grant_type=refresh_token" in call.body for call in server.calls)


@pytest.mark.parametrize(
    ("paste", "family", "words"),
    [
        (lambda address: address, ConfigError, "holds no code"),
        (lambda address: consent(address).replace("state=", "state=old"), ConfigError, "earlier attempt"),
        (lambda address: consent(address).replace("code=", "code=x"), BlockedError, "invalid_grant"),
        (lambda address: "http://127.0.0.1/?error=access_denied", BlockedError, "not granted"),
    ],
)
def test_a_failed_sign_in_keeps_the_earlier_one(server, tmp_path, paste, family, words):
    Path("drive.json").write_text("earlier")
    with pytest.raises(family, match=words):
        SignIn(Path("client.json"), Path("drive.json")).by_pasting(paste)
    assert Path("drive.json").read_text() == "earlier"
    assert sorted(file.name for file in tmp_path.iterdir()) == ["client.json", "drive.json"]


def test_a_narrower_scope_is_refused(server):
    server.granted_scope = "openid"
    with pytest.raises(BlockedError, match="not granted"):
        SignIn(Path("client.json"), Path("drive.json")).by_pasting(consent)


@pytest.mark.parametrize(
    ("client", "words"),
    [
        ({"web": {}}, "Desktop app"),
        ({"installed": {}}, "Desktop app"),
        ({"type": "service_account"}, "no sign-in"),
    ],
)
def test_another_kind_of_file_is_explained(server, client, words):
    Path("other.json").write_text(json.dumps(client))
    with pytest.raises(ConfigError, match=words):
        auth_drive("--client", "other.json", "--no-browser")


@pytest.mark.parametrize("output", [".", "client.json", "client.json/drive.json"])
def test_a_bad_destination_is_refused_before_consent(server, output):
    with pytest.raises(ConfigError, match="--output"):
        auth_drive("--client", "client.json", "--no-browser", "-o", output)
