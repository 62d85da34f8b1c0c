"""The Gemini API, with a model that a test scripts."""

import base64

from tests.servers.base import Answer, LoopbackServer
from tests.servers.vectors import word_vector

_RPC = "type.googleapis.com/google.rpc."
_IMAGE_TYPES = ("image/png", "image/jpeg", "image/webp")


def gemini_error(code, status, message, *details):
    return Answer({"error": {"code": code, "status": status, "message": message, "details": details}}, code)


def minute_quota(retry_after=1):
    return _quota("GenerateRequestsPerMinutePerProjectPerModel", "15", retry_after)


def daily_quota():
    return _quota("GenerateRequestsPerDayPerProjectPerModel-FreeTier", "500", 26)


def no_credit():
    return gemini_error(402, "RESOURCE_EXHAUSTED", "Your prepayment credits are depleted.")


def unsupported_region():
    return gemini_error(400, "FAILED_PRECONDITION", "User location is not supported for the API use.")


def overloaded():
    return gemini_error(503, "UNAVAILABLE", "The model is overloaded.")


def invalid(message, *details):
    return gemini_error(400, "INVALID_ARGUMENT", message, *details)


def _quota(name, size, delay):
    return gemini_error(
        429,
        "RESOURCE_EXHAUSTED",
        "You exceeded your current quota.",
        {"@type": _RPC + "QuotaFailure", "violations": [{"quotaId": name, "quotaValue": size}]},
        {"@type": _RPC + "RetryInfo", "retryDelay": f"{delay}s"},
    )


class GeminiServer(LoopbackServer):
    """`model(user_text, model_name)` returns the reply's text, (text or None, finish reason), or an Answer.

    It echoes by default. `prompts` and `models` hold each user turn and who got it, and `embedded` each
    text. Every model named `gemini-...` exists. A token is four characters.
    `reader(bytes)` answers a request that has an image, and `pictures` holds each image.
    """

    KEY = "AIza-loopback-key"

    def __init__(self):
        self.model = lambda text, name: text
        self.reader = lambda picture: "NO TEXT"
        self.pictures = []
        self.thinking_tokens = 0
        self.prompts, self.models, self.embedded = [], [], []
        super().__init__()

    def respond(self, call):
        if call.headers.get("x-goog-api-key") != self.KEY:
            return invalid("API key not valid.", {"@type": _RPC + "ErrorInfo", "reason": "API_KEY_INVALID"})
        version, _, route = call.path[1:].partition("/models/")
        name, _, action = route.partition(":")
        versions = ["v1beta"] if name.endswith("-latest") else ["v1", "v1beta"]
        if not name.startswith("gemini-") or version not in versions:
            return gemini_error(404, "NOT_FOUND", f"models/{name} is not found for API version {version}")
        if action == "generateContent":
            return self._generate(name, call.json())
        if action == "batchEmbedContents":
            return self._embed(name, call.json()["requests"])
        return Answer({"name": f"models/{name}"})

    def _generate(self, name, body):
        settings = body.get("generationConfig", {})
        if settings.keys() & {"temperature", "topP", "topK"}:
            return invalid("Sampling parameters are not supported.")
        if name.startswith("gemini-2.") and "thinkingConfig" in settings:
            return invalid("Thinking level is not supported for this model.")
        if body.get("serviceTier", "standard") not in ("standard", "flex"):
            return invalid("Unknown service tier.")
        prompt = "\n".join(_text(turn) for turn in body["contents"])
        inline = [part["inlineData"] for part in body["contents"][0]["parts"] if "inlineData" in part]
        if any((data.get("mimeType") or data["mime_type"]) not in _IMAGE_TYPES for data in inline):
            return invalid("Unsupported MIME type.")
        pictures = [base64.urlsafe_b64decode(data["data"]) for data in inline]
        self.pictures += pictures
        self.prompts.append(prompt)
        self.models.append(name)
        reply = self.reader(*pictures) if pictures else self.model(prompt, name)
        if isinstance(reply, Answer):
            return reply
        text, finish = reply if isinstance(reply, tuple) else (reply, "STOP")
        room = 4 * max(settings.get("maxOutputTokens", 65536) - self.thinking_tokens, 0)
        if text and len(text) > room:
            text, finish = text[:room], "MAX_TOKENS"
        content = {"content": {"role": "model", "parts": [{"text": text}]}} if text else {}
        usage = {
            "promptTokenCount": len(_text(body.get("systemInstruction", {})) + prompt) // 4
            + 1120 * len(pictures),
            "candidatesTokenCount": len(text or "") // 4,
            "thoughtsTokenCount": self.thinking_tokens,
        }
        usage["totalTokenCount"] = sum(usage.values())
        candidates = [{"finishReason": finish, **content}]
        return Answer({"candidates": candidates, "usageMetadata": usage, "modelVersion": name})

    def _embed(self, name, requests):
        texts = [_text(request["content"]) for request in requests]
        widths = [request.get("outputDimensionality", 3072) for request in requests]
        if not 1 <= len(texts) <= 100 or "" in texts:
            return invalid("A batch holds 1 to 100 requests, and none may be empty.")
        if max(widths) > 3072:
            return invalid("output_dimensionality must be at most 3072.")
        first_model = name.endswith("-001")
        if not first_model and any("taskType" in request for request in requests):
            return invalid("This model takes no task type.")
        self.embedded += texts
        window = 4 * (2048 if first_model else 8192)  # the rest is dropped without a word
        vectors = [{"values": word_vector(t[:window], w)} for t, w in zip(texts, widths, strict=True)]
        usage = {} if first_model else {"usageMetadata": {"promptTokenCount": sum(map(len, texts)) // 4}}
        return Answer({"embeddings": vectors, **usage})


def _text(content):
    return "".join(part["text"] for part in content.get("parts", ()) if "inlineData" not in part)
