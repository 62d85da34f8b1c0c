"""The site file's keys. Their docstrings become the reference in the docs."""

import re
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

import orjson
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PrivateAttr,
    ValidationInfo,
    field_validator,
    model_validator,
)

from ingest.config.values import (
    Address,
    BrowserSelector,
    CommaSeparated,
    Count,
    Dollars,
    FieldSelector,
    HeaderName,
    HeaderValue,
    Host,
    OneOrMany,
    Rules,
    Seconds,
    Selector,
    SiteAddress,
    SiteName,
    Waits,
    Word,
    Words,
    drive_folder_id,
    index_name,
    is_off,
    is_on,
    word,
)
from ingest.core.records import METADATA_KEYS
from ingest.core.urls import Hosts


class ConfigSection(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        defer_build=True,
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        hide_input_in_errors=True,
    )

    short_for: ClassVar[str | None] = None
    """The key that a bare word stands for, as in `restructure: none`."""

    @classmethod
    def long_form(cls, written: Any) -> Any:
        """A short form as the mapping that it stands for."""
        if written is None:
            return {}
        if cls.short_for and isinstance(written, str | int | float):
            return {cls.short_for: "none" if is_off(written) else written}
        return written

    @classmethod
    def completed(cls, keys: dict[str, Any]) -> dict[str, Any]:
        """The keys, with the defaults that depend on other keys."""
        return keys

    @classmethod
    def choice(cls, keys: dict[str, Any]) -> object:
        """The provider that keys not yet validated name, if they name one."""
        return word(keys.get(cls.short_for or ""))

    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, written: Any) -> Any:
        keys = cls.long_form(written)
        if not isinstance(keys, dict):
            return keys
        keys = cls.completed(keys)
        return {
            key: value
            for key, value in keys.items()
            if not (key in cls.model_fields and cls._asks_for_default(key, value))
        }

    @classmethod
    def _asks_for_default(cls, key: str, value: object) -> bool:
        """A key with nothing after it does, and so does `none` where nothing is the default."""
        optional = type(None) in get_args(cls.model_fields[key].annotation)
        return value is None or (optional and word(value) in ("", "none"))


class Action(ConfigSection):
    """Give each exactly one of `click`, `scroll` and `wait`."""

    click: BrowserSelector | None = None
    """CSS selector. Every match is clicked."""
    scroll: int | None = Field(default=None, ge=1, le=50)
    """Scroll to the bottom this many times."""
    wait: Seconds | None = Field(default=None, gt=0, le=30)
    """Pause this long."""
    repeat: int = Field(default=1, ge=1, le=50)
    """Click up to this many times, while the selector still matches. For "load more" buttons."""

    @classmethod
    def long_form(cls, written: Any) -> Any:
        """Also `scroll`, `wait 2s` and `click .more`."""
        if isinstance(written, str):
            verb, _, argument = written.strip().partition(" ")
            written = {verb.lower().rstrip(":"): argument or None}
        if isinstance(written, dict) and list(written) == ["scroll"]:
            once = written["scroll"] in (None, "bottom") or is_on(written["scroll"])
            return {"scroll": 1} if once else written
        return written

    @model_validator(mode="after")
    def _has_one_verb(self) -> Self:
        if sum(verb is not None for verb in (self.click, self.scroll, self.wait)) != 1:
            raise ValueError("needs exactly one of click, scroll and wait. Give each step its own item")
        return self


class FetchConfig(ConfigSection):
    short_for = "via"

    via: Annotated[Literal["http", "browser", "crawl4ai"], Word] = "http"
    """How pages are loaded. Sitemaps and robots.txt always go by plain HTTP."""
    batch_size: int = Field(default=2, ge=1, le=256)
    """Per host: the most requests in flight, and the most started in any `delay`."""
    delay: Seconds = Field(default=1.0, ge=0)
    """Per host: the time in which at most `batch_size` requests are started."""
    timeout: Seconds = Field(default=30.0, gt=0)
    """Deadline for one whole response."""
    recheck_after: Seconds = Field(default=7 * 86400.0, ge=0)
    """Every page is requested again within this time, whatever its `lastmod` says."""
    headers: dict[HeaderName, HeaderValue] = {}
    """HTTP headers, such as a staging token. They are sent only to the site's own hosts."""
    user_agent: HeaderValue | None = None
    """Replaces the User-Agent, which by default names `ingest` and its version."""
    judge: bool = False
    """Let `restructure.model` decide, once, about a page that might be an error page or a login wall."""
    base_url: Address | None = None
    """Address of the Crawl4AI server. There is no default."""
    chromium: Path | None = None
    """The browser's executable. By default it is looked for on PATH."""
    wait_for: BrowserSelector | None = None
    """CSS selector that a rendered page must show before it is read."""
    actions: Annotated[list[Action], OneOrMany] = Field(default=[], max_length=20)
    """Steps that reveal content in the browser."""

    @model_validator(mode="after")
    def _has_a_server(self) -> Self:
        if self.via == "crawl4ai" and not self.base_url:
            raise ValueError("needs base_url, the address of your Crawl4AI server")
        return self


class ExtractConfig(ConfigSection):
    method: Annotated[Literal["auto", "trafilatura"], Word] = "auto"
    """What finds the main body when no `selector` matches: the built-in classifier, or trafilatura."""
    selector: Selector | None = None
    """CSS selector of the main body. If there is none, or it matches nothing, `method` finds the body."""
    drop: Annotated[list[Selector], OneOrMany] = []
    """CSS selectors of what to leave out."""
    redact: Annotated[list[Annotated[Literal["email", "phone"], Word]], CommaSeparated] = []
    """Blanked before any text leaves the machine. `true` means both."""
    images: Annotated[Literal["skip", "read"], Word] = "skip"
    """`read` has the model of `restructure` transcribe the body's large pictures, and scanned PDFs."""
    image_hosts: Annotated[list[Host], CommaSeparated] = []
    """Further hosts whose pictures may be read, such as a CDN. They get no `fetch.headers`."""

    @property
    def reads_images(self) -> bool:
        return self.images == "read"

    @field_validator("redact", mode="before")
    @classmethod
    def _switch(cls, value: object) -> object:
        return ["email", "phone"] if is_on(value) else [] if is_off(value) else value


class CategoryRestructure(ConfigSection):
    mode: Annotated[Literal["arrange", "rewrite"], Word] | None = None
    """Replaces `restructure.mode`. A category in the other mode does not inherit `restructure.prompt`."""
    when: Annotated[Literal["always", "needed"], Word] | None = None
    """Replaces `restructure.when`."""
    prompt: str | None = None
    """Replaces `restructure.prompt`."""


class RestructureConfig(ConfigSection):
    short_for = "provider"

    provider: Annotated[Literal["none", "gemini", "openai"], Word] = "none"
    """`openai` is any OpenAI-compatible server."""
    mode: Annotated[Literal["arrange", "rewrite"], Word] = "rewrite"
    """`arrange` keeps the page's own words, and costs less. `rewrite` has the model write the text anew."""
    model: str = "gemini-3.5-flash-lite"
    """The small model, which is asked first."""
    escalate_to: str | None = None
    """The large model, asked when the small one fails, or `none`. Gemini's default: `gemini-3.8-flash`."""
    base_url: Address | None = None
    """A proxy, a local server or another vendor."""
    tier: Annotated[Literal["standard", "flex"], Word] = "standard"
    """`flex` is Gemini's half-price tier. Its replies can take minutes."""
    prompt: str | None = None
    """A file's path, or the text itself. `arrange` adds it to its instructions; `rewrite` uses it alone."""
    when: Annotated[Literal["always", "needed"], Word] = "always"
    """`needed` skips the model for text that is already well structured."""
    language: str | None = None
    """Translate into this language. Needs `mode: rewrite`."""
    categories: dict[str, CategoryRestructure] = {}
    """`mode`, `when` and `prompt` for single categories."""
    on_quota: Annotated[Literal["stop", "plain"], Word] = "stop"
    """At a daily quota, `plain` indexes the extracted text now and restructures it on later runs."""
    concurrency: int = Field(default=8, ge=1, le=64)
    """The most requests in flight, per process."""
    requests_per_minute: Count | None = Field(default=None, ge=1)
    """Cap on requests for each model."""
    tokens_per_minute: Count | None = Field(default=None, ge=1)
    """Cap on input tokens for each model."""
    timeout: Seconds = Field(default=120.0, gt=0)
    """Deadline for one reply. With `tier: flex` the default is 15m, and 503s are waited out for as long."""
    extra_body: dict[str, Any] = {}
    """Further keys for the JSON of each request, such as `{enable_thinking: false}`. They take priority."""

    @field_validator("extra_body")
    @classmethod
    def _leaves_the_question_alone(cls, body: dict[str, Any]) -> dict[str, Any]:
        if taken := sorted(body.keys() & {"model", "messages", "contents", "stream"}):
            raise ValueError(f"has `{taken[0]}`, which only ingest can set. Remove it")
        try:
            orjson.dumps(body)
        except orjson.JSONEncodeError as error:
            raise ValueError(f"cannot be sent as JSON: {error}. Put that value in quotes") from None
        return body

    @classmethod
    def completed(cls, keys: dict[str, Any]) -> dict[str, Any]:
        if cls.choice(keys) == "openai" and not keys.get("model"):
            raise ValueError("needs model: provider openai has no default. Name one that your server has")
        if word(keys.get("tier")) == "flex" and keys.get("timeout") is None:
            keys = {**keys, "timeout": "15m"}
        large = "gemini-3.8-flash"
        if cls.choice(keys) == "gemini" and keys.get("model") != large:
            keys = {"escalate_to": large, **keys}
        return {**keys, "escalate_to": None} if is_off(keys.get("escalate_to")) else keys

    @model_validator(mode="after")
    def _has_compatible_keys(self) -> Self:
        if self.language and "arrange" in (self.mode, *(own.mode for own in self.categories.values())):
            raise ValueError(
                "has `language`, which needs `mode: rewrite`, because `arrange` keeps the page's own words. "
                "Set `mode: rewrite` for every category, or remove `language`"
            )
        if self.tier == "flex" and self.provider == "openai":
            raise ValueError("has `tier: flex`, which needs `provider: gemini`. Remove `tier`")
        return self

    @property
    def uses_a_model(self) -> bool:
        return self.provider != "none"

    @property
    def models(self) -> list[str]:
        """In the order in which they are asked."""
        return [self.model, self.escalate_to] if self.escalate_to else [self.model]

    @property
    def advice(self) -> str | None:
        """For a site that is in `rewrite` only because it names no mode."""
        if not self.uses_a_model or self.language or "mode" in self.model_fields_set:
            return None
        return (
            "`restructure.mode: arrange` is better than the default, `rewrite`: the model only adds headings "
            "and questions, so it cannot change a fact, and it costs much less."
        )

    def of_category(self, category: str) -> Self:
        own = self.categories.get(category, CategoryRestructure()).model_dump(exclude_none=True)
        # A prompt is written for one mode: it is guidance in one, and the whole instruction in the other.
        inherited = {} if own.get("mode", self.mode) == self.mode else {"prompt": None}
        return self.model_copy(update=inherited | own)


class FieldConfig(ConfigSection):
    short_for = "type"

    type: Annotated[Literal["string", "number", "boolean", "date", "enum", "list"], Word] = "string"
    """A date is stored as YYYY-MM-DD, and a list holds strings."""
    description: str = ""
    """Tells the model what is meant."""
    selector: FieldSelector | None = None
    """CSS selector that holds the value. End it with `@name` to read an attribute."""
    json_ld: str | None = None
    """Dotted path in the page's JSON-LD, such as `offers.price`."""
    values: Words = []
    """The choices of an enum."""
    min: float | None = None
    """Lowest number accepted."""
    max: float | None = None
    """Highest number accepted."""
    required: bool = False
    """A page that lacks it is still indexed, and `ingest failed` lists it for review."""
    categories: Words = []
    """The categories that have this field. By default all do."""

    @model_validator(mode="after")
    def _can_be_filled(self) -> Self:
        if self.type == "enum" and not self.values:
            raise ValueError("is an enum, so it needs its choices, like values: [small, large]")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise ValueError("has a min above its max. Swap them")
        return self


class ChunkConfig(ConfigSection):
    method: Annotated[Literal["structure", "recursive"], Word] = "structure"
    """`structure` cuts at headings and blocks. `recursive` cuts as n8n does, and adds no title or path."""
    size: Count = Field(default=1000, ge=100, le=8000)
    """The most characters in a stored text, its title and heading path included."""
    overlap: int = Field(default=100, ge=0)
    """Characters repeated where a cut falls inside running text. 0 also stores no context around a chunk."""

    @model_validator(mode="after")
    def _moves_forward(self) -> Self:
        if self.overlap >= self.size:
            raise ValueError(f"needs an overlap below its size. Try overlap: {self.size // 10}")
        return self


class EmbedConfig(ConfigSection):
    short_for = "provider"

    provider: Annotated[Literal["local", "gemini", "openai"], Word] = "local"
    """`local` runs on this machine; `openai` is any OpenAI-compatible server."""
    model: str = "Xenova/all-MiniLM-L6-v2"
    """For `local`, any fastembed model. For `gemini` the default is `gemini-embedding-001`."""
    dimensions: Count | None = Field(default=None, ge=1, le=20000)
    """The width of a vector. By default the model's own."""
    base_url: Address | None = None
    """A proxy, a local server or another vendor."""
    requests_per_minute: Count | None = Field(default=None, ge=1)
    """Cap on requests to the embedding service. With `gemini` each text counts as one, as in its quota."""
    tokens_per_minute: Count | None = Field(default=None, ge=1)
    """Cap on tokens sent to the embedding service."""

    @classmethod
    def completed(cls, keys: dict[str, Any]) -> dict[str, Any]:
        if keys.get("model") or cls.choice(keys) not in ("gemini", "openai"):
            return keys
        if cls.choice(keys) == "openai":
            raise ValueError("needs model: provider openai has no default. Name one that your server has")
        return {**keys, "model": "gemini-embedding-001"}

    @property
    def is_local(self) -> bool:
        return self.provider == "local"

    @property
    def quota_counts_texts(self) -> bool:
        """Whether each text of a batch counts as a request."""
        return self.provider == "gemini"

    @property
    def identity(self) -> str:
        """Vectors are comparable, and reusable, only within one identity."""
        return f"{self.provider}:{self.model}:{self.dimensions or ''}"


class StoreConfig(ConfigSection):
    short_for = "provider"

    provider: Annotated[Literal["local", "pinecone", "pgvector"], Word] = "local"
    """`local` is a SQLite file in the data folder."""
    index: str = ""
    """Pinecone index or pgvector table. By default the site's name, as `acme-docs` or `acme_docs`."""
    namespace: str = ""
    """Pinecone namespace."""
    replace: Annotated[Literal["delete_then_upsert", "upsert_then_delete"], Word] = "delete_then_upsert"
    """The order of writes for a changed page: for a moment, neither text is in the index, or both are."""
    take_over: bool = False
    """Once a page is indexed, delete n8n's records of it, and reuse its Drive file. See [n8n](n8n.md)."""
    base_url: str | None = None
    """The address of Pinecone's API, or of pgvector's database if that is not `INGEST_DATABASE_URL`."""
    cloud: str = "aws"
    """The cloud of a new Pinecone index."""
    region: str = "us-east-1"
    """The region of a new Pinecone index."""
    _former_table: str | None = PrivateAttr(default=None)

    @field_validator("index")
    @classmethod
    def _suits_pinecone(cls, index: str, info: ValidationInfo) -> str:
        valid = re.fullmatch(r"(?!-)[a-z0-9-]{0,45}(?<!-)", index)
        if info.data.get("provider") == "pinecone" and not valid:
            raise ValueError("must be at most 45 lower-case letters, digits and hyphens, like acme-docs")
        return index

    def named_after(self, site: str) -> Self:
        """Fills in the default `index`. n8n refuses a table name with a hyphen or a leading digit."""
        if self.index:
            return self
        slug = index_name(site)
        table = ("site_" if slug[0].isdigit() else "") + slug.replace("-", "_")
        named = self.model_copy(update={"index": table if self.provider == "pgvector" else slug})
        named._former_table = slug if self.provider == "pgvector" else None
        return named

    @property
    def is_a_table_that_n8n_refuses(self) -> bool:
        return self.provider == "pgvector" and bool(re.search(r"^\d|-", self.index))

    @property
    def former_table(self) -> str | None:
        """The default name that earlier releases gave this table, if it was another."""
        return self._former_table if self._former_table != self.index else None

    @property
    def is_local(self) -> bool:
        return self.provider == "local"


class RerankConfig(ConfigSection):
    short_for = "provider"

    provider: Annotated[Literal["none", "local", "pinecone"], Word] = "none"
    """`local` runs on this machine. `pinecone` is hosted, and works with any store."""
    model: str = "Xenova/ms-marco-MiniLM-L-6-v2"
    """For `local`, a fastembed model or a folder. For `pinecone` the default is `bge-reranker-v2-m3`."""
    base_url: Address | None = None
    """Replaces Pinecone's address. By default that of a Pinecone `store`."""

    @classmethod
    def completed(cls, keys: dict[str, Any]) -> dict[str, Any]:
        if keys.get("model") and not cls.choice(keys):
            raise ValueError("has a model but no provider. Add provider: local or pinecone")
        if cls.choice(keys) == "pinecone" and not keys.get("model"):
            return {**keys, "model": "bge-reranker-v2-m3"}
        return keys

    @property
    def uses_a_model(self) -> bool:
        return self.provider != "none"


class SearchConfig(ConfigSection):
    rerank: RerankConfig = Field(default_factory=RerankConfig)
    """A model that reads the question beside each of the first hits, and reorders them."""

    @classmethod
    def long_form(cls, written: Any) -> Any:
        if isinstance(written, dict) and "rerank" in written:
            return {**written, "rerank": RerankConfig.long_form(written["rerank"])}
        return super().long_form(written)


class MirrorConfig(ConfigSection):
    short_for = "provider"

    provider: Annotated[Literal["none", "folder", "drive"], Word] = "folder"
    """Where each page's text is kept as a `.txt` file."""
    folder: str | None = None
    """A path (by default in the data folder), or a Drive folder's id or URL."""
    base_url: Address | None = None
    """Replaces Drive's address."""
    writes_per_second: float = Field(default=3.0, gt=0)
    """For Drive, which advises at most 3 for an account."""

    @classmethod
    def completed(cls, keys: dict[str, Any]) -> dict[str, Any]:
        pasted = drive_folder_id(str(keys.get("folder")))
        if pasted and cls.choice(keys) == "folder":
            raise ValueError("has a Drive address as its folder. Set provider: drive")
        if cls.choice(keys) == "drive" and not keys.get("folder"):
            raise ValueError("needs folder: paste the Drive folder's address or its id")
        return {"provider": "drive", **keys, "folder": pasted} if pasted else keys

    @property
    def is_local(self) -> bool:
        return self.provider == "folder"


class BudgetConfig(ConfigSection):
    tokens_per_run: Count | None = Field(default=None, ge=0)
    """The most tokens for the language model, input and output together."""
    usd_per_run: Dollars | None = Field(default=None, ge=0)
    """The most to spend on the language model and embeddings together."""
    time: Seconds | None = Field(default=None, gt=0)
    """After this long a run starts nothing new."""


class PriceConfig(ConfigSection):
    short_for = "input"

    input: Dollars = Field(ge=0)
    """US dollars for a million tokens in."""
    output: Dollars = Field(default=0.0, ge=0)
    """US dollars for a million tokens out."""


class SiteConfig(ConfigSection):
    name: SiteName
    """Identifies the site's records in the index. By default the file's name, or a URL's host."""
    enabled: bool = True
    """`false` pauses the site."""
    start: Annotated[list[SiteAddress], CommaSeparated] = Field(min_length=1)
    """Required. One or several of: a sitemap, a feed, a page, a site's root address."""
    hosts: Annotated[list[Host], CommaSeparated] = []
    """Further hosts of this site. Each counts with and without `www.`."""
    keywords: Words = []
    """Words that pick this site in a chat message."""
    include: Rules = []
    """The pages to index, as [rules](crawling.md#rules): globs, or `re:` and a regular expression."""
    exclude: Rules = []
    """The pages to leave out, even if `include` matches them."""
    ignore_params: Words = []
    """Query parameters to ignore, because they do not change the page. Globs work."""
    categories: dict[str, Rules] = {}
    """The first match names a page's category; otherwise it is `other`."""
    products: dict[str, Rules] = {}
    """The first match names a page's product; otherwise JSON-LD does, then the title."""
    limit: Count | None = Field(default=None, ge=1)
    """The most pages fetched in one run: new ones first, then those checked longest ago."""
    follow_links: int = Field(default=0, ge=0, le=20)
    """How many links deep to go from the pages that `start` gives."""
    notes: str | None = None
    """A folder of your own files, which add to the site's pages or replace them. See [notes](notes.md)."""
    retries: Waits = [300.0, 1800.0, 7200.0, 7200.0, 7200.0]
    """The wait before each retry of a failed page. See [failures](refresh.md#failures)."""
    fetch: FetchConfig = Field(default_factory=FetchConfig)
    """How pages are requested, and how fast."""
    extract: ExtractConfig = Field(default_factory=ExtractConfig)
    """Which part of a page is its text."""
    restructure: RestructureConfig = Field(default_factory=RestructureConfig)
    """The language model that restructures pages for retrieval, and fills `fields`."""
    fields: dict[str, FieldConfig] = {}
    """Typed values to read from each page into its metadata."""
    chunk: ChunkConfig = Field(default_factory=ChunkConfig)
    """How a page is cut into records."""
    embed: EmbedConfig = Field(default_factory=EmbedConfig)
    """The model that turns chunks into vectors."""
    store: StoreConfig = Field(default_factory=StoreConfig, validate_default=True)
    """The index that the chatbot searches."""
    search: SearchConfig = Field(default_factory=SearchConfig)
    """How `ingest` answers questions. It changes nothing in the index."""
    mirror: MirrorConfig = Field(default_factory=MirrorConfig)
    """A readable copy of what is indexed."""
    budget: BudgetConfig = Field(default_factory=BudgetConfig)
    """Ceilings for one run. At a ceiling the run stops, and the next goes on from there."""
    prices: dict[str, PriceConfig] = {}
    """What each model costs, by its name. Overrides the built-in table."""
    alerts: Annotated[list[str], OneOrMany] = []
    """Apprise URLs that get one message when a run needs attention."""
    heartbeat: Address | None = None
    """A URL requested after each run, so that a monitor notices when runs stop."""

    @field_validator("store")
    @classmethod
    def _named_after_the_site(cls, store: StoreConfig, info: ValidationInfo) -> StoreConfig:
        return store.named_after(info.data.get("name", ""))

    @field_validator("fields")
    @classmethod
    def _leave_metadata_alone(cls, fields: dict[str, FieldConfig]) -> dict[str, FieldConfig]:
        for name in fields:
            if name in METADATA_KEYS:
                raise ValueError(f"cannot have `{name}`, which every record has already. Try page_{name}")
            if not re.fullmatch(r"\w[\w -]{0,63}", name):
                raise ValueError(f"cannot have `{name}`. Use letters, digits and underscores")
        return fields

    @property
    def own_hosts(self) -> Hosts:
        return Hosts.of([*self.start, *self.hosts])

    @property
    def picture_hosts(self) -> Hosts:
        return Hosts.of([*self.start, *self.hosts, *self.extract.image_hosts])

    def fields_of(self, category: str) -> dict[str, FieldConfig]:
        return {n: f for n, f in self.fields.items() if not f.categories or category in f.categories}
