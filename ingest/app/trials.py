"""The commands that read the site and write nothing: urls and preview."""

from ingest.app.connection import connect
from ingest.config.site import Site
from ingest.core.web import Route
from ingest.sync.report import Report
from ingest.sync.trials import Preview, list_urls, preview_page


async def urls_of(site: Site) -> tuple[dict[str, Route], Report]:
    async with connect(site, llm=False, targets=False) as setup:
        return await list_urls(setup)


async def preview_of(site: Site, url: str) -> Preview:
    async with connect(site, targets=False) as setup:
        return await preview_page(setup, url)
