"""`/retrieval`, Dify's external knowledge API."""

import operator
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple, Self

from fastapi import APIRouter
from pydantic import BaseModel, Field, TypeAdapter, model_validator
from starlette.responses import JSONResponse

from ingest.app.searcher_pool import MOST_HITS
from ingest.app.triggers import RefusedError
from ingest.core.records import Hit, Metadata
from ingest.server.backend import BackendDep
from ingest.server.web.search import QuestionText, find

router = APIRouter(tags=["search"])
_UNKNOWN_KNOWLEDGE = 2001
_DEPTHS = (MOST_HITS, 1000)
"""How many hits to test against the conditions. The second depth is tried if too few of the first pass."""
_TIME = TypeAdapter(datetime)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _moment(value: object) -> datetime:
    """Reads a date, or the Unix time that Dify's date picker sends."""
    moment = _TIME.validate_python(value)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _choices(value: object) -> list[str]:
    return [_text(each).strip() for each in (value if isinstance(value, list) else _text(value).split(","))]


class _Operator(NamedTuple):
    read_held: Callable[[Any], Any]
    """Converts the value that a record holds."""
    test: Callable[[Any, Any], bool]
    read_wanted: Callable[[Any], Any]
    """Converts the value that the condition gives."""


_OPERATORS = {
    "is": _Operator(_text, operator.eq, _text),
    "contains": _Operator(_text, operator.contains, _text),
    "start with": _Operator(_text, str.startswith, _text),
    "end with": _Operator(_text, str.endswith, _text),
    "in": _Operator(_text, lambda held, choices: held in choices, _choices),
    "not empty": _Operator(_text, lambda held, _: held != "", _text),
    "=": _Operator(float, operator.eq, float),
    ">": _Operator(float, operator.gt, float),
    "<": _Operator(float, operator.lt, float),
    "≥": _Operator(float, operator.ge, float),
    "≤": _Operator(float, operator.le, float),
    "before": _Operator(_moment, operator.lt, _moment),
    "after": _Operator(_moment, operator.gt, _moment),
}
_OPPOSITES = {"is not": "is", "not contains": "contains", "not in": "in", "empty": "not empty", "≠": "="}


class MetadataTest(BaseModel):
    name: str | list[str] = Field(description="A metadata key. Of several, any may pass.")
    comparison_operator: str = Field(max_length=20)
    value: str | bool | float | list[str | float] | None = None

    @model_validator(mode="after")
    def _can_be_tested(self) -> Self:
        name = self.comparison_operator
        if not (known := _OPERATORS.get(_OPPOSITES.get(name, name))):
            raise ValueError(f"`{name}` is not one of {', '.join([*_OPERATORS, *_OPPOSITES])}")
        try:
            known.read_wanted(self.value)
        except (TypeError, ValueError, OverflowError):
            kind = "number" if known.read_wanted is float else "date"
            raise ValueError(f"`{name}` needs a {kind}") from None
        return self

    def passes(self, metadata: Metadata) -> bool:
        """A list passes if one of its items does. A missing key passes only the negative operators."""
        name = self.comparison_operator
        read, test, read_wanted = _OPERATORS[_OPPOSITES.get(name, name)]
        wanted = read_wanted(self.value)

        def holds(value: object) -> bool:
            try:
                return test(read(value), wanted)
            except ValueError:
                return False

        held = (metadata.get(key, []) for key in ([self.name] if isinstance(self.name, str) else self.name))
        values = (item for value in held for item in (value if isinstance(value, list | tuple) else [value]))
        return any(map(holds, values)) != (name in _OPPOSITES)


class MetadataFilter(BaseModel):
    logical_operator: Literal["and", "or"] | None = "and"
    conditions: list[MetadataTest] | None = Field(None, max_length=20)

    def passes(self, metadata: Metadata) -> bool:
        combine = any if self.logical_operator == "or" else all
        return not self.conditions or combine(test.passes(metadata) for test in self.conditions)

    def choose(self, hit: Hit) -> Hit | None:
        """The hit if it passes. Otherwise a copy of it that does, such as the one in the wanted locale."""
        passing = (each for each in (hit, *hit.copies) if self.passes(each.metadata))
        return next((replace(each, score=hit.score) for each in passing), None)

    @property
    def category(self) -> str | None:
        """The category that every hit must have, if there is one, so that the store can filter by it."""
        tests = self.conditions or []
        required = tests if self.logical_operator != "or" or len(tests) == 1 else []
        named = (test for test in required if test.name in ("category", ["category"]))
        return next((_text(test.value) for test in named if test.comparison_operator == "is"), None)


class RetrievalSetting(BaseModel):
    top_k: int = Field(default=5, ge=1, le=MOST_HITS)
    score_threshold: float | None = Field(default=None, ge=0, le=1)


class RetrievalRequest(BaseModel):
    knowledge_id: str = Field(max_length=200, description="A site's name.")
    query: QuestionText
    retrieval_setting: RetrievalSetting = RetrievalSetting()
    metadata_condition: MetadataFilter | None = None


class RetrievedRecord(BaseModel):
    content: str
    score: float = Field(description="From 0 to 1.")
    title: str
    metadata: dict[str, Any]

    @classmethod
    def of(cls, hit: Hit) -> Self:
        metadata = {key: value for key, value in hit.metadata.items() if key != "text"} | {"url": hit.url}
        score = min(max(hit.score, 0), 1)  # a cosine may be negative
        return cls(content=hit.text, score=score, title=hit.title or hit.url, metadata=metadata)


class Retrieved(BaseModel):
    records: list[RetrievedRecord]


@router.post("/retrieval", response_model=Retrieved)
async def retrieve(body: RetrievalRequest, backend: BackendDep) -> Retrieved | JSONResponse:
    """The best chunks that reach the threshold and meet the conditions."""
    k, threshold = body.retrieval_setting.top_k, body.retrieval_setting.score_threshold or 0
    wanted = body.metadata_condition or MetadataFilter(conditions=None)
    for depth in _DEPTHS if wanted.conditions else (k,):
        try:
            hits = await find(backend, body.knowledge_id, body.query, depth, wanted.category)
        except RefusedError as refusal:
            if refusal.reason != "unknown":
                raise
            return JSONResponse({"error_code": _UNKNOWN_KNOWLEDGE, "error_msg": str(refusal)}, 404)
        records = [RetrievedRecord.of(hit) for hit in map(wanted.choose, hits) if hit]
        if len(records) >= k or len(hits) < depth:
            break
    return Retrieved(records=[record for record in records if record.score >= threshold][:k])
