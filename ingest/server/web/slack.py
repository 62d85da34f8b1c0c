"""`/slack`, for a slash command. The gate has checked its signature."""

import asyncio
import html
from typing import Annotated

from fastapi import APIRouter, Form
from pydantic import BaseModel

from ingest.server.backend import Served
from ingest.server.chat.conversation import LONGEST_MESSAGE

router = APIRouter(tags=["chat"])
_PATIENCE = 2.5
"""Slack shows an error after 3 seconds."""


class Command(BaseModel):
    text: str = ""
    team_id: str = ""
    channel_id: str = ""
    user_id: str = ""


class SlackReply(BaseModel):
    text: str
    response_type: str = "ephemeral"


@router.post("/slack", openapi_extra={"security": []})
async def slash_command(command: Annotated[Command, Form()], backend: Served) -> SlackReply:
    """Like `/chat`, but signed with the Slack app's signing secret instead of carrying a token."""
    text = command.text[:LONGEST_MESSAGE].replace("&amp;", "&")
    conversation = f"slack {command.team_id} {command.channel_id} {command.user_id}"
    answering = asyncio.to_thread(backend.chat.answer, text, conversation)
    try:
        answer = await asyncio.wait_for(asyncio.shield(answering), _PATIENCE)
    except TimeoutError:
        return SlackReply(
            text='The database is busy, so this is not stored yet. Check with "status" shortly.'
        )
    escaped = html.escape("\n".join(answer.lines), quote=False)
    return SlackReply(text=escaped, response_type="in_channel" if answer.run_ids else "ephemeral")
