"""A model's second opinion on a page that the rules find doubtful."""

from ingest.core.errors import ModelUnavailableError
from ingest.core.prompts import Ask, Prompt
from ingest.core.text import Extracted, Verdict
from ingest.restructure.instructions import THINKING_TOKENS, instruction, json_object, object_schema

_EXCERPT = 2000
_VERDICTS = (
    Verdict("challenge", "The model judged this a bot check. Allow the crawler in the site's firewall."),
    Verdict("login", "The model judged this a sign-in page. Exclude it, or send a token in `fetch.headers`."),
    Verdict("maintenance", "The model judged this an outage notice. Retry once the site is back."),
    Verdict("not_found", "The model judged this a 'not found' notice. Take it out of the sitemap."),
    Verdict("placeholder", "The model judged this a placeholder. Give it content, or exclude it."),
)
_SCHEMA = object_schema(kind={"type": "string", "enum": ["content", *(v.kind for v in _VERDICTS)]})


async def judge_page(page: Extracted, *, model: str, ask: Ask) -> Verdict | None:
    """Why this is not a real page, or None if it is. Without a clear answer it counts as real."""
    excerpt = f"# {page.title}\n\n{page.markdown}"[:_EXCERPT]
    try:
        reply = await ask(Prompt(model, instruction("judge"), excerpt, THINKING_TOKENS, _SCHEMA))
    except ModelUnavailableError:
        return None
    kind = (json_object(reply) or {}).get("kind")
    return next((verdict for verdict in _VERDICTS if verdict.kind == kind), None)
