"""Pages for the mirrors' tests."""

from ingest.core.urls import doc_id, normalize_url
from ingest.mirrors.base import MirrorFile


def page(path, text="Some text.", *, site="acme", host="acme.test"):
    url = normalize_url(f"https://{host}{path}")
    return MirrorFile(site, doc_id(url), url, "A title", text)


async def put(mirror, file, *, adopt=False):
    handle = await mirror.locate(file, adopt=adopt)
    await mirror.write(handle, file)
    return handle
