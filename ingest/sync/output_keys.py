"""The names of stored outputs: a kind, then the hash of all that the output depends on."""

from ingest.core.hashing import digest, digest_bytes
from ingest.core.prompts import Prompt

PAID_KINDS = ("reply", "vector")


def response_key(body: bytes) -> str:
    return f"response:{digest_bytes(body)}"


def extraction_key(response: str, url: str, category: str, recipe: str, *, links: bool) -> str:
    return f"extraction:{digest(response, url, category, recipe, links)}"


def links_key(links: tuple[str, ...]) -> str:
    return f"links:{digest(links)}"


def edition_key(document: bytes) -> str:
    return f"edition:{digest_bytes(document)}"


def reply_key(provider: str, prompt: Prompt) -> str:
    return f"reply:{digest(provider, prompt.model, prompt.system, prompt.user, prompt.schema)}"


def vector_key(vector_space: str, text: str) -> str:
    return f"vector:{digest(vector_space, text)}"
