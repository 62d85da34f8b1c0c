"""`ingest run` against stand-ins that do as little as they can, so that they take no CPU from it."""

import base64
import json
import os
import shutil
import struct
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from benchmarks.speed.measure import measure
from tests.servers.base import Answer, LoopbackServer
from tests.servers.gemini import GeminiServer
from tests.servers.openai import OpenAiServer
from tests.servers.pinecone import PineconeServer

WIDTH = 128
_VECTOR = [(n * 37 % 101 - 50) / 333 for n in range(WIDTH)]
_PACKED = base64.b64encode(struct.pack(f"<{WIDTH}f", *_VECTOR)).decode()


class Embeddings(OpenAiServer):
    def _embed(self, body):
        self.calls.clear()
        data = [{"index": n, "embedding": _PACKED} for n in range(len(body["input"]))]
        return Answer({"data": data, **self._usage(body["input"])})


class Index(PineconeServer):
    """Keeps ids alone."""

    def __init__(self):
        self.ids = set()
        super().__init__()

    def respond(self, call):
        self.calls.clear()
        if call.path == "/vectors/upsert":
            ids = [record["id"] for record in call.json()["vectors"]]
            self.ids.update(ids)
            return Answer({"upsertedCount": len(ids)})
        if call.path == "/vectors/fetch":
            found = self.ids.intersection(call.params["ids"])
            return Answer({"vectors": {id_: {"id": id_, "values": _VECTOR, "metadata": {}} for id_ in found}})
        return super().respond(call)


class Rig(ExitStack):
    def __init__(self, site: LoopbackServer, start, selector, *, embedder="openai", **settings):
        super().__init__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.site, self.index = site, self.enter_context(Index())
        self.models = self.enter_context(Embeddings() if embedder == "openai" else GeminiServer())
        address = self.models.url + ("/v1" if embedder == "openai" else "")
        self.settings = {
            "start": start,
            "fetch": {"delay": 0, "batch_size": 16},
            "extract": {"selector": selector},
            "embed": {
                "provider": embedder,
                "model": "gemini-embedding-001",
                "dimensions": WIDTH,
                "base_url": address,
            },
            "store": {"provider": "pinecone", "index": "bench", "base_url": self.index.url},
            "mirror": "none",
        } | settings
        self.env = os.environ | {
            "INGEST_HOME": str(self.folder),
            f"{embedder.upper()}_API_KEY": self.models.KEY,
            "PINECONE_API_KEY": self.index.KEY,
        }

    def run(self, *before, exit_codes=(0,)):
        """Its usage and its report. `before` goes before `-m ingest`, for a profiler."""
        return self._run({"bench": self.settings}, before, exit_codes)

    def run_side_by_side(self, starts):
        return self._run({f"site{n}": self.settings | {"start": start} for n, start in enumerate(starts)})

    @contextmanager
    def on_a_copy(self):
        """Runs inside this block leave the state as it was."""
        with tempfile.TemporaryDirectory() as copy:
            self.env["INGEST_HOME"] = shutil.copytree(self.folder, copy, dirs_exist_ok=True)
            yield
        self.env["INGEST_HOME"] = str(self.folder)

    def _run(self, sites, before=(), exit_codes=(0,)):
        for name, settings in sites.items():
            (self.folder / f"{name}.yaml").write_text(json.dumps(settings))
        files = [f"{name}.yaml" for name in sites]
        command = [sys.executable, *before, "-m", "ingest", "run", *files, "--json"]
        usage = measure(command, exit_codes, cwd=self.folder, env=self.env)
        return usage, json.loads(usage.output)
