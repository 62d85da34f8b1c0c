"""`/chat`, in the format of n8n's Chat Trigger and its widget, and `/slack`, for a slash command."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, Form
from pydantic import BaseModel, Field

from ingest.server.backend import BackendDep
from ingest.server.chat.conversation import LONGEST_MESSAGE
from ingest.server.chat.markup import as_markdown, as_slack_text

n8n_router, slack_router = APIRouter(tags=["chat"]), APIRouter(tags=["chat"])
_SLACK_SECONDS = 2.5
"""Slack shows an error after 3 seconds."""
_SLACK_SEARCH_SECONDS = 2.0


class Message(BaseModel):
    action: Literal["sendMessage", "loadPreviousSession"] = "sendMessage"
    session: str = Field("", alias="sessionId", max_length=200)
    text: str = Field("", alias="chatInput", max_length=LONGEST_MESSAGE)


class ChatReply(BaseModel):
    output: str = Field(description="Markdown.")
    run_id: str | None = Field(None, description="The first run that the message queued.")
    run_ids: list[str] | None = Field(None, description="All of them.")


class History(BaseModel):
    data: list[str] = Field(description="Always empty: messages are not kept.")


@n8n_router.post("/chat", response_model_exclude_none=True)
def chat(message: Message, backend: BackendDep) -> ChatReply | History:
    """Answer a question, start the run that a message asks for, or tell the status."""
    if message.action == "loadPreviousSession":
        return History(data=[])
    answer = backend.chat.answer(message.text, f"n8n {message.session}")
    output = as_markdown(answer)
    return ChatReply(output=output, run_id=next(iter(answer.run_ids), None), run_ids=answer.run_ids or None)


class Command(BaseModel):
    text: str = ""
    team_id: str = ""
    channel_id: str = ""
    user_id: str = ""


class SlackReply(BaseModel):
    text: str
    response_type: str = "ephemeral"
    mrkdwn: bool = False


@slack_router.post("/slack", openapi_extra={"security": []})
async def slash_command(command: Annotated[Command, Form()], backend: BackendDep) -> SlackReply:
    """Like `/chat`, but signed with the Slack app's signing secret instead of carrying a token."""
    text = command.text[:LONGEST_MESSAGE].replace("&amp;", "&")
    conversation = f"slack {command.team_id} {command.channel_id} {command.user_id}"
    answering = asyncio.to_thread(backend.chat.answer, text, conversation, seconds=_SLACK_SEARCH_SECONDS)
    try:
        answer = await asyncio.wait_for(asyncio.shield(answering), _SLACK_SECONDS)
    except TimeoutError:
        return SlackReply(
            text='The database is busy, so this is not stored yet. Check with "status" shortly.'
        )
    return SlackReply(
        text=as_slack_text(answer), response_type="in_channel" if answer.run_ids else "ephemeral"
    )
