"""SitemapLoader with a selector, and the indexing API. Arguments: the sitemap's URL and a data folder."""

import sys
from pathlib import Path

from langchain_classic.indexes import SQLRecordManager, index
from langchain_community.document_loaders import SitemapLoader
from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.vectorstores import InMemoryVectorStore
from langchain_text_splitters import RecursiveCharacterTextSplitter

sitemap, folder = sys.argv[1], Path(sys.argv[2])
loader = SitemapLoader(
    sitemap, parsing_function=lambda soup: (soup.select_one("div.body") or soup).get_text()
)
loader.requests_per_second, loader.show_progress = 16, False
chunks = RecursiveCharacterTextSplitter(chunk_size=1000, chunk_overlap=100).split_documents(loader.load())
records = SQLRecordManager("manual", db_url=f"sqlite:///{folder / 'records.sqlite'}")
records.create_schema()
store = InMemoryVectorStore(DeterministicFakeEmbedding(size=128))
print(index(chunks, records, store, cleanup="full", source_id_key="source", key_encoder="sha256"))
