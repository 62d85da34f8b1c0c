"""Site files, a website and a server process, for the server's tests."""

import asyncio
import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress

import httpx
import lxml.html

from ingest.app.runs import RunRequest, run_site
from ingest.config.load import load_site
from ingest.server.backend import open_backend
from ingest.server.settings import Settings

TOKEN = "the-main-token-of-these-tests"
CHAT_TOKEN = "the-widget-token-of-these-tests"
READ_TOKEN = "the-read-token-of-these-tests"
SLACK_SECRET = "the-slack-secret"
_SUBJECTS = ("kettles", "lanterns", "compasses", "hammocks", "stoves", "paddles")


def bearer(token=TOKEN):
    return {"Authorization": f"Bearer {token}"}


def read(client, path):
    reply = client.get(path, headers=bearer())
    assert reply.status_code == 200, reply.text
    return lxml.html.fromstring(reply.text)


def link(page, start):
    """Where the first link whose text starts so leads, if there is one."""
    return next((a.get("href") for a in page.iter("a") if a.text_content().startswith(start)), None)


def until(read, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := read()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.05)
    return value


def article(title, text):
    return f"<html><head><title>{title}</title></head><body><main><p>{text}</p></main></body></html>"


class SitesFolder:
    """A folder of site files, a website and a model server."""

    def __init__(self, folder, website, models):
        self.folder, self.website, self.models = folder, website, models
        folder.mkdir()

    def write(self, stem="acme", **settings):
        embed = {
            "provider": "openai",
            "model": "words",
            "dimensions": 128,
            "base_url": f"{self.models.url}/v1",
        }
        usual = {
            "start": f"{self.website.url}/sitemap.xml",
            "fetch": {"delay": 0},
            "extract": {"selector": "main"},
            "embed": embed,
            "mirror": "none",
        }
        (self.folder / f"{stem}.yaml").write_text(json.dumps(usual | settings))

    def publish(self, count):
        for subject in _SUBJECTS[:count]:
            text = f"Our {subject} are made by hand, and all {subject} are tested outdoors before they ship."
            self.website.publish(f"/{subject}", article(subject.title(), text))

    def run(self, *, local=False, **request):
        return asyncio.run(run_site(load_site(self.folder / "acme.yaml", local=local), RunRequest(**request)))

    def backend(self, **options):
        return open_backend(Settings.load(self.folder, **options))


class ServerProcess:
    def __init__(self, folder, log):
        command = [sys.executable, "-m", "ingest", "serve", "--sites", folder, "--port", "0"]
        with log.open("w") as errors:
            self.process = subprocess.Popen(command, stderr=errors, start_new_session=True)
        self.log = log
        until(lambda: "Serving" in log.read_text() or self.process.poll() is not None)
        assert self.process.poll() is None, log.read_text()
        self.url = re.search(r"Serving .* at (\S+)", log.read_text())[1]
        self.client = httpx.Client(base_url=self.url, headers=bearer(), timeout=60, trust_env=False)

    def trigger(self, **body):
        return self.client.post("/runs", json=body).json()["run_id"]

    def report(self, run_id):
        def ended():
            report = self.client.get(f"/runs/{run_id}").json()
            return report if report["status"] not in ("queued", "running") else None

        return until(ended)

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.client.close()
