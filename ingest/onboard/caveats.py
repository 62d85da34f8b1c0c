"""What a draft leaves to its reader, because it would cost a download or a page."""

from collections.abc import Iterable, Iterator, Sequence

from ingest.config.schema import SiteConfig
from ingest.core.text import Extracted
from ingest.embedders.local_models import MULTILINGUAL_MODEL, is_english_only
from ingest.onboard.paths import is_pdf


def about_languages(config: SiteConfig, texts: Sequence[Extracted]) -> Iterator[str]:
    if config.embed.is_local and is_english_only(config.embed.model) and any(map(_is_foreign, texts)):
        yield f"Some pages are not English. To find them by meaning, set embed.model to {MULTILINGUAL_MODEL}"


def about_pdfs(addresses: Iterable[str]) -> Iterator[str]:
    if pdfs := list(filter(is_pdf, addresses)):
        yield (
            f"PDFs are included ({len(pdfs):,}), such as {pdfs[0]}, and may be far longer than the estimate "
            "allows for. If they repeat the pages, exclude '*.pdf'."
        )


def _is_foreign(text: Extracted) -> bool:
    if text.language:
        return not text.language.startswith("en")
    return len(text.markdown.encode()) > 1.2 * len(text.markdown)
