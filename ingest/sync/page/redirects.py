"""What a redirect means for the page that was asked for."""

import re
from urllib.parse import parse_qsl, unquote

from ingest.core.errors import PermanentError
from ingest.core.urls import path_of, twin_key
from ingest.core.web import Fetched, FetchResult, NotFetched, NotFound
from ingest.state.causes import Reason
from ingest.state.listings import ListedPage
from ingest.state.page import Origin, Stage
from ingest.sync.page.events import Duplicate, Ending, Failed, Gone, RedirectedTemporarily, Skipped
from ingest.sync.page.extract import extract_text
from ingest.sync.page.job import Job

_HOME_SPELLING = re.compile(r"/(?:(?:index|default|home)(?:\.\w+)?)?(?:\?.*)?", re.IGNORECASE)
_RETURN_PARAMETER = re.compile(r"next|return|redir|continue|back|dest|target|goto|from|orig", re.IGNORECASE)
_SIGN_IN_ADDRESS = re.compile(
    r"[/.](?:(?:wp-|user-?)?log-?[io]n|sign[-_]?in|sso|o?auth2?|authorize|saml2?|passport|登录)(?:[/.]|$)",
    re.IGNORECASE,
)


async def judge_redirect(job: Job, result: FetchResult) -> Ending | None:
    """A redirect that passes here is followed by `follow_redirect`, once its target is known to be a page."""
    page, target = job.page, job.run.scope.identify(result.url)
    if twin_key(target) == twin_key(page.url):
        return None
    leads_home = path_of(target) == "/" and not _HOME_SPELLING.fullmatch(path_of(page.url))
    if result.redirect == "temporary":
        job.record(RedirectedTemporarily(target))
        if await _is_sign_in(job, result):
            return Failed(Stage.FETCH, Reason.REDIRECTS_TO_SIGN_IN.of(target.partition("?")[0]))
        is_detour = _promises_to_return(result.url, page.url)
        is_dead_end = is_detour or leads_home or _is_left_out(job, result, target)
        # An alias keeps its target in the index, so it follows only a redirect to another real page.
        if page.indexed or (is_dead_end and page.alias_of not in (None, target)):
            return Failed(Stage.FETCH, Reason.TEMPORARY_REDIRECT.of(target))
        if is_detour:
            return Skipped(Reason.DETOUR.of(target.partition("?")[0]))
    return Gone(Reason.REDIRECTS_HOME.of()) if leads_home and not isinstance(result, NotFetched) else None


def follow_redirect(job: Job, target: str) -> Ending:
    """The target gets a job of its own, with the response that is already here."""
    page, db, route = job.page, job.run.db, job.run.scope.route(target)
    if not route.included:
        return Skipped(Reason.REDIRECTS_TO_EXCLUDED.of(target, route.rule))
    db.listings.introduce([ListedPage(target, str(page.served_url), None, route.category)], Origin.REDIRECT)
    if not page.absent:
        db.listings.mark_present([target])
    db.queue.hand_over(page, target)
    return Duplicate(target, Reason.REDIRECTS.of(target))


def _promises_to_return(target: str, url: str) -> bool:
    """A waiting room or a consent page is told where to send the visitor afterwards."""
    path = unquote(path_of(url).partition("?")[0])
    parameters = parse_qsl(target.partition("?")[2])
    return path != "/" and any(
        _RETURN_PARAMETER.match(name) and path in unquote(to) for name, to in parameters
    )


def _is_left_out(job: Job, result: FetchResult, target: str) -> bool:
    return isinstance(result, NotFetched | NotFound) or not job.run.scope.route(target).included


async def _is_sign_in(job: Job, result: FetchResult) -> bool:
    """By its address if it cannot be read. A help page that can be read may be called /login too."""
    named_so = _has_sign_in_address(result.url) and not _has_sign_in_address(job.page.url)
    if not isinstance(result, Fetched):
        return named_so and isinstance(result, NotFetched)
    try:
        verdict = (await extract_text(job.run, result.body, result.media_type, result.url)).verdict
    except PermanentError:
        return False
    return verdict is not None and (verdict.kind == "login" or named_so)


def _has_sign_in_address(url: str) -> bool:
    return bool(_SIGN_IN_ADDRESS.search(unquote(url.partition("?")[0])))
