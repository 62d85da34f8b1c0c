"""What is known about local models without importing fastembed, which takes a second."""

import re

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
DEFAULT_WIDTH = 384
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
"""The model to suggest for pages that are not in English."""

_READS_OTHER_LANGUAGES = re.compile(
    r"multilingual|-(zh|de|es)\b|jina-embeddings-v3|embeddinggemma|qwen|siglip2", re.IGNORECASE
)

_SEARCH_INSTRUCTION = "Represent this sentence for searching relevant passages: "
_PREFIXES = {
    r"e5-": ("query: ", "passage: "),
    r"nomic-embed": ("search_query: ", "search_document: "),
    r"bge-\w+-en$|arctic-embed|mxbai-embed": (_SEARCH_INSTRUCTION, ""),
    r"embeddinggemma": ("task: search result | query: ", "title: none | text: "),
    r"stella-en": (
        "Instruct: Given a web search query, retrieve relevant passages that answer the query.\nQuery: ",
        "",
    ),
    r"qwen3-embedding|papr-embed": (
        "Instruct: Given a question, retrieve passages that answer it\nQuery:",
        "",
    ),
}


def is_english_only(model: str) -> bool:
    return not _READS_OTHER_LANGUAGES.search(model)


def prefixes(model: str) -> tuple[str, str]:
    """What the model was trained to see before a question and before a passage. fastembed adds neither."""
    return next((pair for family, pair in _PREFIXES.items() if re.search(family, model.lower())), ("", ""))
