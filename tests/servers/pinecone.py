"""Pinecone's control plane, and a data plane for each index, with the limits of the real ones."""

import json
import math
import re
import time
from collections import deque

from tests.servers.base import Answer, LoopbackServer

WRITES = ("/vectors/upsert", "/vectors/delete")


def pinecone_error(status, message, *, reason=None, headers=None):
    code = {400: 3, 404: 5, 409: 6, 429: 8}.get(status, 13)
    details = [{"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": reason}] if reason else []
    return Answer({"code": code, "message": message, "details": details}, status, headers or {})


def monthly_limit():
    return pinecone_error(429, "You've reached your write unit limit.", reason="MONTHLY_LIMIT_EXCEEDED")


class PineconeServer(LoopbackServer):
    """Starts with no index. The calls of all data planes pass through its `calls` and its hooks.

    Reads show a write only after `lag` seconds, and a new index is ready after `slow_start` describes.
    `bytes_read` counts what the data planes have sent, and `vector_bytes_read` the vectors in that.
    """

    KEY = "pcsk-loopback-key"

    def __init__(self, *, lag=0.0):
        self.indexes = {}
        self.lag = lag
        self.slow_start = 0
        self.bytes_read = self.vector_bytes_read = 0
        self._planes = []
        super().__init__()

    def add_index(self, name, width, *, metric="cosine", field="_values"):
        """Any other `field` makes it a document index."""
        self._planes.append(_DataPlane(self))
        self.indexes[name] = Index(name, width, metric, field, self._planes[-1].url, self.slow_start)
        return self.indexes[name]

    def records(self, index=None, namespace=""):
        """The live dict of {id, values, metadata} by id, free of lag. By default, of the only index."""
        with self.lock:
            if index is None and not self.indexes:
                return {}
            (found,) = [self.indexes[index]] if index else self.indexes.values()
            found.settle(math.inf)
            return found.namespaces.setdefault(namespace, {})

    def metadata(self, index=None, namespace=""):
        with self.lock:
            return [record["metadata"] for record in self.records(index, namespace).values()]

    def writes(self):
        return [call for call in self.calls if call.path in WRITES]

    def respond(self, call):
        if call.headers.get("Api-Key") != self.KEY:
            return Answer("Invalid API Key", 401)
        host = f"http://{call.headers['Host']}"
        if host == self.url:
            return _rerank(call.json()) if call.path == "/rerank" else self._control(call)
        index = next((index for index in self.indexes.values() if index.host == host), None)
        if index is None:
            return Answer("Not Found", 404)
        answer = index.respond(call, self.lag)
        self.bytes_read += len(json.dumps(answer.body))
        self.vector_bytes_read += sum(len(json.dumps(values)) for values in _vectors_in(answer.body))
        return answer

    def close(self):
        for plane in self._planes:
            plane.close()
        super().close()

    def _control(self, call):
        name = call.path.removeprefix("/indexes").strip("/")
        if not name:
            return self._create(call.json()) if call.method == "POST" else self._list()
        if name not in self.indexes:
            return pinecone_error(404, f"Resource {name} not found")
        if call.method == "DELETE":
            del self.indexes[name]
            return Answer(status=202)
        self.indexes[name].describes_until_ready -= 1
        return Answer(self.indexes[name].description())

    def _list(self):
        return Answer({"indexes": [index.description() for index in self.indexes.values()]})

    def _create(self, body):
        name, ((field, spec),) = body["name"], body["schema"]["fields"].items()
        if not re.fullmatch(r"[a-z0-9-]{1,45}", name) or not 0 < spec["dimension"] <= 20000:
            return pinecone_error(400, "Invalid name or dimension")
        if body.get("deployment", {}).get("cloud", "aws") not in ("aws", "gcp", "azure"):
            return pinecone_error(404, "Resource cloud and region not found")
        if name in self.indexes:
            return pinecone_error(409, "Resource already exists")
        index = self.add_index(name, spec["dimension"], metric=spec["metric"], field=field)
        return Answer(index.description(), 201)


class _DataPlane(LoopbackServer):
    def __init__(self, owner):
        self.dispatch = owner.dispatch
        super().__init__()


class Index:
    def __init__(self, name, width, metric, field, host, describes_until_ready):
        self.name, self.width, self.metric, self.field, self.host = name, width, metric, field, host
        self.describes_until_ready = describes_until_ready
        self.integrated = None
        """The semantic text field, which makes it an older integrated index."""
        self.most_matches, self.largest_reply = 10_000, 4_000_000
        self.namespaces = {}
        self._unsettled = deque()

    def description(self):
        ready = self.describes_until_ready <= 0
        vector = {"type": "dense_vector", "dimension": self.width, "metric": self.metric}
        return {
            "name": self.name,
            "host": self.host,
            "schema": {"fields": {"text": self.integrated} if self.integrated else {self.field: vector}},
            "status": {"ready": ready, "state": "Ready" if ready else "Initializing"},
            "deployment": {"deployment_type": "managed", "cloud": "aws", "region": "us-east-1"},
            "deletion_protection": "disabled",
        }

    def settle(self, until):
        while self._unsettled and self._unsettled[0][0] <= until:
            _, records, changes = self._unsettled.popleft()
            for key, record in changes.items():
                if record:
                    records[key] = record
                else:
                    records.pop(key, None)

    def respond(self, call, lag):
        if self.field != "_values" or self.describes_until_ready > 0:
            return pinecone_error(400, "This index does not take calls to the vectors API")
        body = call.json()
        namespace = (body.get("namespace") or call.param("namespace")).replace("__default__", "")
        if call.path in WRITES:
            write = self._upsert if call.path == WRITES[0] else self._delete
            answer = write(call, body, namespace, time.monotonic() + lag)
            self.settle(time.monotonic())
            return answer
        self.settle(time.monotonic())
        read = {
            "/vectors/list": self._list,
            "/vectors/fetch": self._fetch,
            "/describe_index_stats": self._stats,
            "/query": self._query,
        }[call.path]
        found = read(call, body, self.namespaces.get(namespace, {}))
        return found if isinstance(found, Answer) else Answer(found | {"namespace": namespace})

    def _upsert(self, call, body, namespace, due):
        records = body["vectors"]
        if len(call.body) > 2_000_000:
            return pinecone_error(413, "Request exceeds the maximum size of 2 MB")
        if not 1 <= len(records) <= 1000:
            return pinecone_error(400, "An upsert takes 1 to 1000 records")
        if fault := next(filter(None, map(self._fault, records)), None):
            return pinecone_error(400, fault)
        self._unsettled.append(
            (due, self.namespaces.setdefault(namespace, {}), {r["id"]: r for r in records})
        )
        return Answer({"upsertedCount": len(records)})

    def _fault(self, record):
        metadata = record.setdefault("metadata", {})
        if len(record["values"]) != self.width:
            sent = len(record["values"])
            return f"Vector dimension {sent} does not match the dimension of the index {self.width}"
        if not any(record["values"]):
            return "Dense vectors must contain at least one non-zero value"
        if not 1 <= len(record["id"]) <= 512:
            return "An id takes 1 to 512 characters"
        if None in metadata.values():
            return "Metadata value must be a string, number, boolean or list of strings"
        if len(json.dumps(metadata, ensure_ascii=False, separators=",:").encode()) > 40960:
            return "Metadata exceeds the limit of 40960 bytes per vector"
        metadata.update({key: float(value) for key, value in metadata.items() if type(value) is int})
        return None

    def _delete(self, call, body, namespace, due):
        if namespace not in self.namespaces:
            return pinecone_error(404, "Namespace not found")
        records = self.namespaces[namespace]
        ids = list(records) if body.get("deleteAll") else body.get("ids", [])
        if not body.get("deleteAll") and not 1 <= len(ids) <= 1000:
            return pinecone_error(400, "A delete takes 1 to 1000 ids")
        self._unsettled.append((due, records, dict.fromkeys(ids)))
        return Answer({})

    def _list(self, call, body, records):
        prefix, size = call.param("prefix"), min(int(call.param("limit", 100)), 100)
        ids, more = _page(
            (key for key in records if key.startswith(prefix)), call.param("paginationToken"), size
        )
        return {"vectors": [{"id": key} for key in ids], **more}

    def _fetch(self, call, body, records):
        if len(call.target) > 16384:
            return Answer("URI Too Long", 414)
        return {"vectors": {key: records[key] for key in call.params["ids"] if key in records}}

    def _stats(self, call, body, records):
        return {"namespaces": {}, "dimension": self.width, "indexFullness": 0, "totalVectorCount": 0}

    def _query(self, call, body, records):
        if fault := self._fault({"id": "query", "values": body["vector"]}):
            return pinecone_error(400, fault)
        if body["topK"] > self.most_matches:
            return pinecone_error(400, "top_k is too large")
        matches = [
            {"id": key, "score": self._score(body["vector"], record["values"])}
            | ({"metadata": record["metadata"]} if body.get("includeMetadata") else {})
            | ({"values": record["values"]} if body.get("includeValues") else {})
            for key, record in records.items()
            if _holds(body.get("filter", {}), record["metadata"])
        ]
        matches.sort(key=lambda match: match["score"], reverse=self.metric != "euclidean")
        reply = {"matches": matches[: body["topK"]]}
        too_large = len(json.dumps(reply, ensure_ascii=False).encode()) > self.largest_reply
        return pinecone_error(400, "The response is too large") if too_large else reply

    def _score(self, a, b):
        if self.metric == "euclidean":
            return math.dist(a, b) ** 2
        dot = sum(x * y for x, y in zip(a, b, strict=True))
        return dot if self.metric == "dotproduct" else dot / (math.hypot(*a) * math.hypot(*b))


def _rerank(body):
    """Scores a text by the share of the query's words that it has. A word counts as a token."""
    if body["model"] != "bge-reranker-v2-m3":
        return pinecone_error(404, f"Model '{body['model']}' not found")
    if not 1 <= len(body["documents"]) <= 100:
        return pinecone_error(400, "A rerank takes 1 to 100 documents")
    (field,) = body["rank_fields"]
    asked, data = re.findall(r"\w+", body["query"].lower()), []
    for index, document in enumerate(body["documents"]):
        words = re.findall(r"\w+", document[field].lower())
        if len(asked) + len(words) > 1024 and body.get("parameters", {}).get("truncate") != "END":
            return pinecone_error(400, "A query and document pair exceeds the limit of 1024 tokens")
        score = sum(word in words[:1024] for word in asked) / max(len(asked), 1)
        data.append(
            {"index": index, "score": score} | ({"document": document} if body["return_documents"] else {})
        )
    data.sort(key=lambda ranked: -ranked["score"])
    return Answer({"model": body["model"], "data": data[: body.get("top_n")], "usage": {"rerank_units": 1}})


def _vectors_in(reply):
    listed = reply.get("vectors") or reply.get("matches") or ()
    records = listed.values() if isinstance(listed, dict) else listed
    return [record["values"] for record in records if "values" in record]


def _page(ids, token, size):
    after = bytes.fromhex(token).decode()
    rest = sorted(key for key in ids if key > after)
    return rest[:size], {"pagination": {"next": rest[size - 1].encode().hex()}} if len(rest) > size else {}


def _holds(condition, metadata):
    return all(_clause_holds(key, test, metadata) for key, test in condition.items())


def _clause_holds(key, test, metadata):
    if key in ("$and", "$or"):
        return (all if key == "$and" else any)(_holds(part, metadata) for part in test)
    ((operator, operand),) = test.items() if isinstance(test, dict) else [("$eq", test)]
    if operator == "$exists":
        return (key in metadata) == operand
    value = metadata.get(key, [])
    if operator == "$lte":
        return isinstance(value, float) and value <= operand
    wanted = operand if operator in ("$in", "$nin") else [operand]
    found = any(item in wanted for item in (value if isinstance(value, list) else [value]))
    return {"$eq": found, "$in": found, "$ne": not found, "$nin": not found}[operator]
