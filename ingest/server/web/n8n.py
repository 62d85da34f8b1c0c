"""`/chat`, in the format of n8n's Chat Trigger, which its `@n8n/chat` widget speaks."""

import re
from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from ingest.server.backend import Served
from ingest.server.chat.conversation import LONGEST_MESSAGE

router = APIRouter(tags=["chat"])
_MARKDOWN = re.compile(r"[\\`*\[\]<>~]|(?<![^\W_])_|_(?![^\W_])")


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


@router.post("/chat", response_model_exclude_none=True)
def chat(message: Message, backend: Served) -> ChatReply | History:
    """Act on a message that names a site or a URL, or that asks for the status."""
    if message.action == "loadPreviousSession":
        return History(data=[])
    answer = backend.chat.answer(message.text, f"n8n {message.session}")
    output = "\n\n".join(_MARKDOWN.sub(r"\\\g<0>", line) for line in answer.lines)
    return ChatReply(output=output, run_id=next(iter(answer.run_ids), None), run_ids=answer.run_ids or None)
