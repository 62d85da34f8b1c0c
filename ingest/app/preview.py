"""The commands that read the site and write nothing: urls and preview."""

from ingest.app.services import connect
from ingest.config.site import Site
from ingest.core.web import Route
from ingest.sync.preview import Preview as Preview
from ingest.sync.preview import list_urls, preview_page
from ingest.sync.report import Report


async def urls_of(site: Site) -> tuple[dict[str, Route], Report]:
    async with connect(site, llm=False, targets=False) as services:
        return await list_urls(services)


async def preview_of(site: Site, url: str) -> Preview:
    async with connect(site, targets=False) as services:
        return await preview_page(services, url)
