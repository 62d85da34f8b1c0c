"""A SitemapSpider with trafilatura, which embeds the pages whose text has changed.

Arguments: the sitemap's URL and a data folder.
"""

import hashlib
import json
import shelve
import sys
from pathlib import Path

import trafilatura
from scrapy.crawler import CrawlerProcess
from scrapy.spiders import SitemapSpider

sitemap, folder = sys.argv[1], Path(sys.argv[2])


class Manual(SitemapSpider):
    name = "manual"
    sitemap_urls = (sitemap,)

    def parse(self, response):
        text = trafilatura.extract(response.text, output_format="markdown") or ""
        digest = hashlib.sha256(text.encode()).hexdigest()
        if seen.get(response.url) != digest:
            seen[response.url] = digest
            for start in range(0, len(text), 900):
                chunk = text[start : start + 1000]
                vector = list(hashlib.shake_128(chunk.encode()).digest(128))
                print(json.dumps({"url": response.url, "text": chunk, "vector": vector}), file=vectors)


with shelve.open(str(folder / "seen")) as seen, (folder / "vectors.jsonl").open("a") as vectors:
    process = CrawlerProcess({"LOG_LEVEL": "ERROR", "TELNETCONSOLE_ENABLED": False})
    process.crawl(Manual)
    process.start()
    print(len(seen), "pages")
