"""The site file's keys. The descriptions here become the reference in the docs."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from ingest.core.urls import Hosts

Seconds = float


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True, defer_build=True)


class Action(Section):
    """One step in the browser. Give exactly one of `click`, `scroll` and `wait`."""

    click: str | None = None
    """CSS selector. Every match is clicked."""
    scroll: int | None = Field(default=None, ge=1, le=50)
    """Scroll to the bottom this many times."""
    wait: Seconds | None = Field(default=None, gt=0, le=30)
    """Pause this long."""
    repeat: int = Field(default=1, ge=1, le=50)
    """Click again, up to this often, while the selector matches: for "load more"."""


class FetchConfig(Section):
    via: Literal["http", "browser", "crawl4ai"] = "http"
    """How pages are loaded. Sitemaps and robots.txt always go by plain HTTP."""
    batch_size: int = Field(default=2, ge=1, le=256)
    """Per host: the most requests in flight, and the most started in any `delay`."""
    delay: Seconds = Field(default=1.0, ge=0)
    """See `batch_size`."""
    timeout: Seconds = Field(default=30.0, gt=0)
    """Deadline for one whole response."""
    recheck_after: Seconds = Field(default=7 * 86400.0, ge=0)
    """Every page is asked about again within this time, whatever its `lastmod` says."""
    headers: dict[str, str] = {}
    """Sent to the site's own hosts alone, such as a staging token."""
    user_agent: str | None = None
    """Replaces the User-Agent, which by default names `ingest` and its version."""
    judge: bool = False
    """Ask the small model, once, about a page that the rules find doubtful."""
    base_url: str | None = None
    """Address of the Crawl4AI server. There is no default."""
    chromium: Path | None = None
    """The browser's executable. By default it is looked for on PATH."""
    wait_for: str | None = None
    """CSS selector that a rendered page must show before it is read."""
    actions: list[Action] = Field(default=[], max_length=20)
    """Steps that reveal content in the browser."""


class ExtractConfig(Section):
    selector: str | None = None
    """CSS selector of the main body. Without one, or where it matches nothing, the body is found."""
    drop: list[str] = []
    """CSS selectors of what to leave out."""
    redact: list[Literal["email", "phone"]] = []
    """Blanked before any text leaves the machine. `true` means both."""


class CategoryRestructure(Section):
    when: Literal["always", "needed"] | None = None
    """Replaces `restructure.when`."""
    prompt: str | None = None
    """Replaces `restructure.prompt`."""


class RestructureConfig(Section):
    provider: Literal["none", "gemini", "openai"] = "none"
    """`openai` is any OpenAI-compatible server."""
    model: str = "gemini-3.5-flash-lite"
    """The small model, which is asked first."""
    escalate_to: str | None = None
    """The large model, which gets the parts that the small one failed."""
    base_url: str | None = None
    """A proxy, a local server or another vendor."""
    prompt: str | None = None
    """Replaces the built-in instructions: a file's path, or the text itself."""
    when: Literal["always", "needed"] = "always"
    """`needed` skips the model for parts that are already well structured."""
    language: str | None = None
    """Translate into this language. By default a page keeps its own."""
    categories: dict[str, CategoryRestructure] = {}
    """`when` and `prompt` for single categories."""
    on_quota: Literal["stop", "plain"] = "stop"
    """At a daily quota, `plain` indexes the extracted text now and rewrites it on later runs."""
    concurrency: int = Field(default=8, ge=1, le=64)
    """The most requests in flight, per process."""
    requests_per_minute: int | None = Field(default=None, ge=1)
    """Cap for each model."""
    tokens_per_minute: int | None = Field(default=None, ge=1)
    """Cap on input tokens for each model."""
    timeout: Seconds = Field(default=120.0, gt=0)
    """Deadline for one reply."""


class FieldConfig(Section):
    type: Literal["string", "number", "boolean", "date", "enum", "list"] = "string"
    """A date is stored as YYYY-MM-DD, and a list holds strings."""
    description: str = ""
    """Tells the model what is meant."""
    selector: str | None = None
    """CSS selector that holds the value. End it with `@name` to read an attribute."""
    json_ld: str | None = None
    """Dotted path in the page's JSON-LD, such as `offers.price`."""
    values: list[str] = []
    """The choices of an enum."""
    min: float | None = None
    """Lowest number accepted."""
    max: float | None = None
    """Highest number accepted."""
    required: bool = False
    """A page that lacks it is indexed, and put up for review."""
    categories: list[str] = []
    """The categories that have this field. By default all do."""


class ChunkConfig(Section):
    size: int = Field(default=1000, ge=100, le=8000)
    """The most characters in a stored text, its title and heading path included."""
    overlap: int = Field(default=100, ge=0)
    """Characters repeated where a cut falls inside running text."""


class EmbedConfig(Section):
    provider: Literal["local", "gemini", "openai"] = "local"
    """`local` runs on this machine; `openai` is any OpenAI-compatible server."""
    model: str = "Xenova/all-MiniLM-L6-v2"
    """For `gemini` the default is `gemini-embedding-001`."""
    dimensions: int | None = Field(default=None, ge=1, le=20000)
    """By default the model's own width."""
    base_url: str | None = None
    """A proxy, a local server or another vendor."""
    requests_per_minute: int | None = Field(default=None, ge=1)
    """Cap on calls."""
    tokens_per_minute: int | None = Field(default=None, ge=1)
    """Cap on tokens."""

    @property
    def identity(self) -> str:
        """Vectors are comparable, and reusable, only within one identity."""
        return f"{self.provider}:{self.model}:{self.dimensions or ''}"


class StoreConfig(Section):
    provider: Literal["local", "pinecone", "pgvector"] = "local"
    """`local` is a SQLite file in the data folder."""
    index: str = ""
    """Pinecone index or pgvector table. By default it is named after the site."""
    namespace: str = ""
    """Pinecone namespace."""
    replace: Literal["delete_then_upsert", "upsert_then_delete"] = "delete_then_upsert"
    """Whether a changed page has a moment's gap or a moment's overlap."""
    take_over: bool = False
    """Once a page is in, delete what n8n wrote for it, and adopt its Drive file."""
    base_url: str | None = None
    """Pinecone's control plane, or pgvector's database if that is not `INGEST_DATABASE_URL`."""
    cloud: str = "aws"
    """Where a new Pinecone index is created."""
    region: str = "us-east-1"
    """See `cloud`."""


class MirrorConfig(Section):
    provider: Literal["none", "folder", "drive"] = "folder"
    """Where each page's text is kept as a `.txt` file."""
    folder: str | None = None
    """A path (by default in the data folder), or a Drive folder's id or URL."""
    base_url: str | None = None
    """Replaces Drive's address."""
    writes_per_second: float = Field(default=3.0, gt=0)
    """For Drive, which advises at most 3 for an account."""


class BudgetConfig(Section):
    tokens_per_run: int | None = Field(default=None, ge=0)
    """The language model's tokens, in and out."""
    usd_per_run: float | None = Field(default=None, ge=0)
    """Language model and embeddings together."""
    time: Seconds | None = Field(default=None, gt=0)
    """After this long a run starts nothing new."""


class PriceConfig(Section):
    input: float = Field(ge=0)
    """US dollars for a million tokens in."""
    output: float = Field(default=0.0, ge=0)
    """US dollars for a million tokens out."""


class SiteConfig(Section):
    name: str
    """Marks the site's records. By default the file's name, or a URL's host."""
    enabled: bool = True
    """`false` pauses the site."""
    start: list[str] = Field(min_length=1)
    """One or several of: a sitemap, a feed, a page, a bare site."""
    hosts: list[str] = []
    """Further hosts of this site. The www twin is implied."""
    keywords: list[str] = []
    """Words that pick this site in a chat message."""
    include: list[str] = []
    """Globs on path and query (`/blog/**` takes `/blog` too), or `re:` and a regular expression."""
    exclude: list[str] = []
    """Like `include`, and wins over it."""
    ignore_params: list[str] = []
    """Query parameters that do not tell pages apart. Globs work."""
    categories: dict[str, list[str]] = {}
    """The first match names a page's category; otherwise it is `other`."""
    products: dict[str, list[str]] = {}
    """The first match names a page's product; otherwise JSON-LD does, then the title."""
    limit: int | None = Field(default=None, ge=1)
    """The most pages fetched in one run: new ones first, then the longest unchecked."""
    follow_links: int = Field(default=0, ge=0, le=20)
    """How many links deep to go from the listed pages."""
    retries: list[Seconds] = [300.0, 1800.0, 7200.0, 7200.0, 7200.0]
    """Waits between a page's attempts. After the last it is a dead letter."""
    fetch: FetchConfig = Field(default_factory=FetchConfig)
    extract: ExtractConfig = Field(default_factory=ExtractConfig)
    restructure: RestructureConfig = Field(default_factory=RestructureConfig)
    fields: dict[str, FieldConfig] = {}
    """Typed values to read from each page into its metadata."""
    chunk: ChunkConfig = Field(default_factory=ChunkConfig)
    embed: EmbedConfig = Field(default_factory=EmbedConfig)
    store: StoreConfig = Field(default_factory=StoreConfig)
    mirror: MirrorConfig = Field(default_factory=MirrorConfig)
    budget: BudgetConfig = Field(default_factory=BudgetConfig)
    prices: dict[str, PriceConfig] = {}
    """By model. Overrides the built-in table."""
    alerts: list[str] = []
    """Apprise URLs that get one message when a run needs attention."""
    heartbeat: str | None = None
    """A URL requested after each run, so that a monitor notices when runs stop."""

    @property
    def own_hosts(self) -> Hosts:
        return Hosts.of([*self.start, *self.hosts])

    def fields_of(self, category: str) -> dict[str, FieldConfig]:
        return {n: f for n, f in self.fields.items() if not f.categories or category in f.categories}
