"""An OpenAI-compatible server, with a model that a test scripts."""

import base64
import struct

from tests.servers.base import Answer, LoopbackServer
from tests.servers.vectors import word_vector


def openai_error(status, message, code=None, headers=None):
    return Answer({"error": {"message": message, "code": code}}, status, headers or {})


def minute_quota(retry_after=1):
    message = "Rate limit reached on requests per min (RPM)."
    return openai_error(429, message, "rate_limit_exceeded", {"Retry-After": str(retry_after)})


def daily_quota():
    return openai_error(429, "Rate limit reached on requests per day (RPD).", "rate_limit_exceeded")


def insufficient_quota():
    return openai_error(429, "You exceeded your current quota.", "insufficient_quota")


class OpenAiServer(LoopbackServer):
    """`model(user_text, model_name)` returns the reply's text, (text or None, finish reason), or an Answer.

    It echoes by default. `prompts` and `models` hold each user turn and who got it, and `embedded` each
    text. The other attributes turn it into one vendor's server or another's. A token is four characters.
    """

    KEY = "sk-loopback-key"

    def __init__(self, *, width=128, needs_key=True):
        self.model = lambda text, name: text
        self.prompts, self.models, self.embedded = [], [], []
        self.reader = lambda picture: "NO TEXT"  # answers a request that has an image
        self.width = width
        self.needs_key = needs_key
        self.served = None  # the names of its models; None takes any name
        self.response_formats = {"json_schema", "json_object"}
        self.speaks_base64 = True
        self.reports_usage = True
        self.batch_limit = 2048
        super().__init__()

    def respond(self, call):
        sent = call.headers.get("Authorization", "").removeprefix("Bearer ")
        if self.needs_key and sent != self.KEY:
            return openai_error(401, f"Incorrect API key provided: {sent}", "invalid_api_key")
        if call.path == "/v1/models" and self.served is not None:
            return Answer({"data": [{"id": name} for name in self.served]})
        route = {"/v1/chat/completions": self._chat, "/v1/embeddings": self._embed}.get(call.path)
        if route is None:
            return Answer("404 page not found", 404)
        body = call.json()
        if self.served is not None and body["model"] not in self.served:
            return openai_error(404, f"The model `{body['model']}` does not exist.", "model_not_found")
        return route(body)

    def _chat(self, body):
        if "response_format" in body and body["response_format"]["type"] not in self.response_formats:
            return openai_error(400, "This response_format type is unavailable now")
        pictures = [picture for turn in body["messages"] for picture in _take_pictures(turn)]
        prompt = "\n".join(turn["content"] for turn in body["messages"] if turn["role"] == "user")
        self.prompts.append(prompt)
        self.models.append(body["model"])
        reply = self.reader(*pictures) if pictures else self.model(prompt, body["model"])
        if isinstance(reply, Answer):
            return reply
        text, finish = reply if isinstance(reply, tuple) else (reply, "stop")
        room = 4 * (body.get("max_tokens") or body["max_completion_tokens"])
        if text and len(text) > room:
            text, finish = text[:room], "length"
        choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": finish}
        usage = self._usage([turn["content"] for turn in body["messages"]], text or "")
        return Answer({"model": body["model"], "choices": [choice], **usage})

    def _embed(self, body):
        texts = body["input"]
        if len(texts) > self.batch_limit:
            return openai_error(
                400, f"batch size is invalid, it should not be larger than {self.batch_limit}"
            )
        if not texts or "" in texts:
            return openai_error(400, "'input' is invalid")
        self.embedded += texts
        vectors = [word_vector(text, body.get("dimensions", self.width)) for text in texts]
        if self.speaks_base64 and body.get("encoding_format") == "base64":
            vectors = [base64.b64encode(struct.pack(f"<{len(v)}f", *v)).decode() for v in vectors]
        data = [{"index": i, "embedding": vector} for i, vector in enumerate(vectors)]
        return Answer({"data": data[::-1], **self._usage(texts)})  # only `index` promises an order

    def _usage(self, inputs, output=""):
        usage = {"prompt_tokens": sum(map(len, inputs)) // 4, "completion_tokens": len(output) // 4}
        return {"usage": usage | {"total_tokens": sum(usage.values())}} if self.reports_usage else {}


def _take_pictures(turn):
    """Leaves the turn with its text alone."""
    if isinstance(parts := turn["content"], str):
        return []
    turn["content"] = "".join(part["text"] for part in parts if part["type"] == "text")
    addresses = [part["image_url"]["url"] for part in parts if part["type"] == "image_url"]
    return [base64.b64decode(address.partition(";base64,")[2], validate=True) for address in addresses]
