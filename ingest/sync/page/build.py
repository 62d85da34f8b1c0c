"""From a page's text to its edition: restructuring, fields and chunks. The index is not touched."""

from dataclasses import dataclass, replace
from functools import partial

from ingest.core.errors import PermanentError
from ingest.core.hashing import digest
from ingest.core.prompts import Ask
from ingest.core.text import Extracted, FieldValue, FieldValues, PartResult, Restructured
from ingest.core.urls import doc_id
from ingest.state.page import Milestone, Page
from ingest.sync.calls.llm import Models
from ingest.sync.cpu import compute
from ingest.sync.page.job import Job
from ingest.sync.page_version import PageVersion


@dataclass(frozen=True, slots=True)
class Draft:
    """An edition, with what the page's row is to say once that edition is the intent."""

    version: PageVersion
    inputs: str
    text: Extracted
    parts: tuple[PartResult[object], ...]
    fields: FieldValues

    def describe(self, page: Page) -> None:
        page.version_inputs, page.title = self.inputs, str(self.version.metadata["title"])
        page.length, page.selector_matched = len(self.text.markdown), self.text.selector_matched
        page.parts, page.chunks = len(self.parts) or 1, len(self.version.chunks)
        page.field_values = dict(self.fields.values) or None
        page.fell_back = any(part.fell_back for part in self.parts)
        page.provisional = self.fields.provisional or any(part.provisional for part in self.parts)
        page.review = " ".join([*self._fallback_notice(), *self.fields.problems]).replace("\0", "") or None

    def _fallback_notice(self) -> list[str]:
        refused = [part for part in self.parts if part.fell_back]
        if not refused:
            return []
        reasons = "; ".join(refused[0].refusals[-1].reasons[:3])
        share = f" for {len(refused)} of {len(self.parts)} parts" if len(self.parts) > 1 else ""
        return [f"The extracted text is indexed{share}, because the model's reply was refused: {reasons}."]


def version_inputs(job: Job, text: Extracted) -> str:
    """A hash of all that the edition depends on. Links and the canonical address are no part of that."""
    content = replace(text, links=(), canonical="", verdict=None)
    return digest(content, _shared_metadata(job, text), job.run.hashes.build)


async def compose(job: Job, text: Extracted, inputs: str, models: Models | None) -> Draft:
    from ingest.chunk.chunks import chunk_page

    job.step = "restructure"
    config, metadata = job.run.config, _shared_metadata(job, text)
    ask = job.asking(models) if models else None
    restructured = await _restructure(job, text, str(metadata["product_name"]), ask)
    fields = await _fields(job, text, ask)
    passages, parts = restructured.passages, restructured.parts
    chunks = await compute(partial(chunk_page, text.title, passages, config.chunk), len(text.markdown))
    if not chunks:
        raise PermanentError("No text is left of it. Check extract.selector and extract.drop.")

    refused = {refusal.reply for part in parts if part.fell_back for refusal in part.refusals}
    asked_for_fields = {key for key, reply in job.replies.items() if reply.text.lstrip().startswith("{")}
    version = PageVersion(
        metadata={**fields.values, **metadata},
        chunks=tuple(chunks),
        text=restructured.text,
        extraction=str(job.page.extraction),
        refusals=tuple(refusal for part in parts for refusal in part.refusals),
        edits=restructured.edits,
        reply_keys=tuple(sorted(job.replies)),
        refused_keys=tuple(
            key
            for key, reply in sorted(job.replies.items())
            if reply.text in refused or (fields.problems and key in asked_for_fields)
        ),
    )
    job.page.milestone = Milestone.RESTRUCTURED
    return Draft(version, inputs, text, parts, fields)


def _shared_metadata(job: Job, text: Extracted) -> dict[str, FieldValue]:
    run, page = job.run, job.page
    url = run.scope.for_people(page.served_url or page.url)
    return {
        "doc_id": doc_id(page.url),
        "url": url,
        "site": run.config.name,
        "title": text.title,
        "category": page.category,
        "product_name": run.scope.route(page.url).product or text.product_name or text.title,
        "product_url": url,
        "language": text.language,
        "embedding_model": run.config.embed.model,
    }


async def _restructure(job: Job, text: Extracted, product: str, ask: Ask | None) -> Restructured:
    if ask is None:
        return Restructured((text.passage,), text.passage.markdown)
    from ingest.chunk.parts import split_parts
    from ingest.restructure.page import restructure_page

    parts = await compute(partial(split_parts, text.passage, text.title), len(text.markdown))
    return await restructure_page(
        text, parts, product=product, category=job.page.category, config=job.run.config, ask=ask
    )


async def _fields(job: Job, text: Extracted, ask: Ask | None) -> FieldValues:
    if not (wanted := job.run.config.fields_of(job.page.category)):
        return FieldValues()
    from ingest.restructure.fields import read_fields

    return await read_fields(text, wanted, config=job.run.config.restructure, ask=ask)
