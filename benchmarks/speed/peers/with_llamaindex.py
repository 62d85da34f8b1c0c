"""SitemapReader and an IngestionPipeline with a docstore. Arguments: the sitemap's URL and a data folder."""

import sys
from pathlib import Path

from llama_index.core import MockEmbedding
from llama_index.core.ingestion import DocstoreStrategy, IngestionPipeline
from llama_index.core.node_parser import SentenceSplitter
from llama_index.core.storage.docstore import SimpleDocumentStore
from llama_index.core.vector_stores import SimpleVectorStore
from llama_index.readers.web import SitemapReader

sitemap, docstore_file = sys.argv[1], Path(sys.argv[2], "docstore.json")
documents = SitemapReader(html_to_text=True, limit=16).load_data(sitemap)
for document in documents:
    document.id_ = document.metadata["Source"]
docstore = (
    SimpleDocumentStore.from_persist_path(str(docstore_file))
    if docstore_file.exists()
    else SimpleDocumentStore()
)
pipeline = IngestionPipeline(
    transformations=[SentenceSplitter(chunk_size=256, chunk_overlap=25), MockEmbedding(embed_dim=128)],
    docstore=docstore,
    docstore_strategy=DocstoreStrategy.UPSERTS_AND_DELETE,
    vector_store=SimpleVectorStore(),
    disable_cache=True,
)
print(len(documents), "pages,", len(pipeline.run(documents=documents)), "chunks")
docstore.persist(str(docstore_file))
