"""The pictures that hold a page's text: read by the model, or else pointed out."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from ingest.core.errors import PermanentError, TransientError
from ingest.core.hashing import digest, digest_bytes
from ingest.core.prompts import Ask, Prompt, Reply
from ingest.core.text import Extracted, Picture
from ingest.core.web import Fetched, NotFetched, NotFound, NotModified
from ingest.state.causes import Reason
from ingest.state.outcomes import UNREAD_PICTURE, Outcome
from ingest.state.page import Stage
from ingest.sync.hashes import reply_key
from ingest.sync.page.events import Ending, Failed, Skipped
from ingest.sync.page.job import Draft, Job
from ingest.sync.page_version import PageVersion, Transcript

T = TypeVar("T")
MOST_PICTURES = 50
"""Of one page, or scanned pages of one PDF."""
_ONLY_PICTURES = "It has no text, only pictures. Set `extract.images: read`, or exclude it."
_NOTHING_READ = "It has only pictures, and no text was read from them. Exclude it, if they have none."


async def read_pictures(job: Job, draft: Draft) -> Draft | Ending:
    ask = job.ask if job.run.config.extract.reads_images else None
    if ask is None:
        _point_out(job, draft.text)
    elif has_pictures_to_read(draft.text):
        draft = await _PictureReader(job, ask, draft.provenance.document).read(draft)
    if draft.text.markdown.strip() or any(picture.text for picture in draft.text.pictures):
        return draft
    if draft.unread_pictures:
        return Failed(
            Stage.RESTRUCTURE, Reason.ERROR.of("The page has only pictures, and none could be read.")
        )
    cause = Reason.EMPTY.of(_NOTHING_READ if ask else _ONLY_PICTURES)
    return Failed(Stage.EXTRACT, cause) if job.page.indexed else Skipped(cause)


def has_pictures_to_read(text: Extracted) -> bool:
    return bool(text.scanned_pages) or any(map(_is_worth_reading, text.pictures))


def _is_worth_reading(picture: Picture) -> bool:
    return picture.may_be_large and not picture.address.partition("?")[0].lower().endswith(".svg")


def _point_out(job: Job, text: Extracted) -> None:
    if lone := next((picture for picture in text.pictures if picture.alone), None):
        where = f"under “{lone.path[-1][:60]}”" if lone.path else "its body"
    elif text.scanned_pages:
        where = f"{len(text.scanned_pages)} scanned, from page {text.scanned_pages[0]}"
    else:
        return
    job.outcomes.append(Outcome(job.page.url, UNREAD_PICTURE, job.run.scrub(where)))


class _PictureReader:
    def __init__(self, job: Job, ask: Ask, document: str) -> None:
        from ingest.restructure.instructions import instruction

        self._job, self._ask, self._unread = job, ask, False
        self._document = document
        run, page = job.run, job.page
        version = run.cache.load(PageVersion, page.version)
        self._earlier = {found.source: found for found in version.transcripts} if version else {}
        llm = run.config.restructure
        self._settings = digest(llm.provider, llm.models, llm.extra_body, instruction("transcribe"))

    async def read(self, draft: Draft) -> Draft:
        from ingest.extract.scrub import scrubbed

        text, transcripts = draft.text, dict[str, Transcript]()
        scans = [_scanned_page(text, number) for number in self._at_most(text.scanned_pages)]
        for number, scan in zip(text.scanned_pages, scans, strict=False):
            transcripts[scan.anchor] = await self._attempt(scan.anchor, number)
        wanted = sorted(filter(_is_worth_reading, text.pictures), key=lambda p: (not p.alone, p.decorative))
        for address in self._at_most(list(dict.fromkeys(picture.address for picture in wanted))):
            transcripts[address] = await self._attempt(address)

        redact = self._job.run.config.extract.redact
        texts = {
            key: scrubbed(Extracted("", found.text), redact).markdown for key, found in transcripts.items()
        }
        pictures = (replace(p, text=texts.pop(p.address or p.anchor, "")) for p in (*text.pictures, *scans))
        text = replace(text, pictures=tuple(sorted(pictures, key=lambda picture: picture.at)))
        return replace(
            draft, text=text, transcripts=tuple(transcripts.values()), unread_pictures=self._unread
        )

    def _at_most(self, sources: Sequence[T]) -> Sequence[T]:
        if len(sources) > MOST_PICTURES:
            self._job.warn(f"Only {MOST_PICTURES} of its {len(sources)} pictures were read. Split the page.")
        return sources[:MOST_PICTURES]

    async def _attempt(self, source: str, scanned_page: int | None = None) -> Transcript:
        """After a failure, what an earlier run read stays."""
        self._job.run.halt.check()
        earlier = self._earlier.get(source)
        current = earlier if earlier and earlier.settings == self._settings else None
        current = None if self._job.page.forced_at else current
        try:
            if scanned_page:
                return await self._of_scan(source, scanned_page, current)
            return await self._of_image(source, current)
        except (TransientError, PermanentError) as error:
            name = f"Page {scanned_page}" if scanned_page else f"The picture {source}"
            self._report(f"{name} was not read: {str(error).rstrip('.')}.", error, earlier)
            return replace(earlier or Transcript(source), settings="")

    def _report(self, message: str, error: Exception, earlier: Transcript | None) -> None:
        job, keeps_text = self._job, bool(earlier and earlier.text)
        if not (keeps_text or isinstance(error, TransientError)):
            job.warn(message)
            return
        self._unread = True
        kept = " The text that an earlier run read from it stays." if keeps_text else ""
        reason = f"{message}{kept} Later runs try again."
        job.run.flag(job.page.url, Stage.RESTRUCTURE, reason, is_new=not job.page.provisional)

    async def _of_image(self, address: str, current: Transcript | None) -> Transcript:
        """A picture is asked about only in a run that has asked about its page."""
        if current and self._job.page.checked_in != self._job.run.number:
            return current
        validators = current.validators if current else None
        match await self._job.run.services.fetcher.fetch_picture(address, validators):
            case NotFetched(reason=reason):
                self._job.run.warn(reason)
                return Transcript(address)
            case NotFound(status=status):
                raise PermanentError(f"it answers HTTP {status}. Mend the page's link to it")
            case Fetched(body=body, validators=validators):
                content = digest_bytes(body)
                found = current if current and current.content == content else await self._transcribe(body)
                return replace(found, source=address, content=content, validators=validators)
            case NotModified():
                assert current
                return current

    async def _of_scan(self, source: str, number: int, current: Transcript | None) -> Transcript:
        from ingest.extract.documents.pdf import page_pictures

        if current and current.content == self._document:
            return current
        if (document := self._job.run.cache.get_document(self._document)) is None:
            raise TransientError("the stored PDF is damaged. Run with --force")
        async with self._job.shared.extract_slots:
            [picture] = await asyncio.to_thread(page_pictures, document, [number])
        return replace(await self._transcribe(picture), source=source, content=self._document)

    async def _transcribe(self, data: bytes) -> Transcript:
        from ingest.restructure.tiles import tiles_of
        from ingest.restructure.transcribe import join_tiles, transcribe

        config, keys, texts = self._job.run.config.restructure, list[str](), list[str]()

        async def ask(prompt: Prompt) -> Reply:
            keys.append(reply_key(config, prompt))
            return await self._ask(prompt)

        async with self._job.shared.extract_slots:  # a decoded picture can take hundreds of megabytes
            tiles = await asyncio.to_thread(tiles_of, data)
        for tile in tiles:
            result = await transcribe(tile, models=config.models, ask=ask)
            if result.model is None:
                why = result.refusals[-1].reasons[0] if result.refusals else "it is out of quota"
                failure = TransientError if result.provisional else PermanentError
                raise failure(f"the model gave no text ({why.rstrip('.')})")
            texts.append(result.value)
        return Transcript("", join_tiles(texts), self._settings, reply_keys=tuple(keys))


def _scanned_page(text: Extracted, number: int) -> Picture:
    """It stands before the text of the next page that can be linked to, or else at the end."""
    pages = ((span.anchor.removeprefix("page="), span.start) for span in text.landmarks)
    later = next((start for page, start in pages if page.isdecimal() and int(page) > number), None)
    at = max(len(text.markdown) - 1, 0) if later is None else later
    return Picture(leads=later is not None, at=at, anchor=f"page={number}")
