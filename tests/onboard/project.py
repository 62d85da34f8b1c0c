"""A folder to draft in, with a site and a scripted model on loopback."""

import asyncio
import json
from contextlib import ExitStack

from ingest.app.preview import preview_of, urls_of
from ingest.config.load import load_site
from ingest.onboard.drafting import DraftRequest, draft_site
from tests.servers.gemini import GeminiServer
from tests.servers.website import Website
from tests.world import prose

MENU = "".join(f'<a href="/{name}/0">The {name} menu</a> ' for name in ("products", "blog", "help"))


def page(title, body="", *, wrap='<div id="site-body">{}</div>', head=""):
    content = wrap.format(f"<h1>{title}</h1><p>{prose(title, 6)}</p>{body}")
    return (
        f'<html lang="en"><head><title>{title}</title>{head}</head><body><div class="top">{MENU}</div>'
        f'{content}<div class="end">Acme Ltd, registered office</div></body></html>'
    )


class Project(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.site, self.gemini = self.enter_context(Website()), self.enter_context(GeminiServer())
        self.folder, self.file = folder, folder / "sites" / "acme.yaml"
        self.defaults = {"fetch": {"delay": 0, "batch_size": 8}, "restructure": {"base_url": self.gemini.url}}
        self.env = {"INGEST_HOME": folder / "home"}
        (folder / "config").mkdir()

    def fill(self, *folders, count=3, **look):
        for folder in folders:
            for number in range(count):
                self.site.publish(f"/{folder}/{number}", page(f"{folder} {number}", **look))

    def script(self, *replies, otherwise=None):
        """The model gives these replies in turn, and then what `otherwise` makes of the request."""
        waiting = list(replies)
        self.env["GEMINI_API_KEY"] = self.gemini.KEY
        self.gemini.model = lambda text, _: json.dumps(
            waiting.pop(0) if waiting else otherwise(text) if otherwise else {}
        )

    def set_up(self):
        (self.folder / "config" / "defaults.yaml").write_text(json.dumps(self.defaults))
        (self.folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in self.env.items()))

    def init(self, path="", **request):
        self.set_up()
        return asyncio.run(draft_site(DraftRequest(self.site.url + path, self.file, **request)))

    @property
    def config(self):
        return load_site(self.file).config

    def included(self):
        """The category of each path that the written file takes in. No rule of it may be idle."""
        routes, report = asyncio.run(urls_of(load_site(self.file, local=True)))
        assert not [warning for warning in report.warnings if "matched no URL" in warning]
        return {url.removeprefix(self.site.url): r.category for url, r in routes.items() if r.included}

    def text_of(self, path):
        """As a run with no model extracts it."""
        preview = asyncio.run(preview_of(load_site(self.file, local=True), self.site.url + path))
        return preview.view.extracted.markdown
