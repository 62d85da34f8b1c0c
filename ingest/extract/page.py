"""Extracts from a response all that is to be indexed."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from w3lib.encoding import html_to_unicode

from ingest.config.schema import ExtractConfig, FieldConfig
from ingest.core.errors import PermanentError
from ingest.core.text import Extracted
from ingest.core.web import READABLE_TYPES
from ingest.extract.body.read import read_body
from ingest.extract.contact import contact_details
from ingest.extract.dom import base_address
from ingest.extract.fields import described_texts, selected_texts
from ingest.extract.head.dates import read_published
from ingest.extract.head.facts import head_facts, summary_candidates
from ingest.extract.head.json_ld import about_the_page, main_product, name_of, read_json_ld
from ingest.extract.head.offers import choose_offers
from ingest.extract.head.shops import read_shop
from ingest.extract.head.tags import read_head
from ingest.extract.head.title import choose_title, top_heading
from ingest.extract.highlighting import without_highlighting
from ingest.extract.links import links_of
from ingest.extract.pictures import set_pictures_aside, without_unnamed_pictures
from ingest.extract.scrub import scrubbed
from ingest.extract.template import template_candidates
from ingest.extract.verdicts.rules import read_clues, verdict_on
from ingest.extract.visible.parts import parse_page

_HTML_TYPES = ("text/html", "application/xhtml+xml")
_OFFICE_TYPES = ("application/vnd.openxmlformats-officedocument", "application/vnd.ms-", "application/msword")


@dataclass(frozen=True, slots=True)
class ExtractOptions:
    config: ExtractConfig = field(default_factory=ExtractConfig)
    fields: Mapping[str, FieldConfig] = field(default_factory=dict)
    template: frozenset[str] = frozenset()
    """Fingerprints of the blocks that the site repeats on most pages."""
    links: bool = False
    """Whether to collect the page's links, which only a crawl needs."""
    contact: bool = False
    """Whether this is the page that holds the site's contact details."""

    @property
    def selectors(self) -> list[str]:
        named = (self.config.selector, *self.config.drop, *(spec.selector for spec in self.fields.values()))
        return list(filter(None, named))


def extract(body: bytes, media_type: str, url: str, options: ExtractOptions) -> Extracted:
    """`media_type` may carry a charset, as a Content-Type does. An unreadable file is a PermanentError."""
    page = _read(body, media_type, url, options)
    return set_pictures_aside(page, url, from_html=_essence(media_type) in _HTML_TYPES)


def _read(body: bytes, media_type: str, url: str, options: ExtractOptions) -> Extracted:
    """The readers of documents are imported when one turns up, since most sites have none."""
    essence = _essence(media_type)
    if essence in _HTML_TYPES:
        _, html = html_to_unicode(media_type, body)
        page = _read_html(html, url, options)
        if options.contact:
            contact = contact_details(parse_page(html), url, options.config.drop, page)
            page = replace(page, head_facts=f"{page.head_facts}\n\n{contact}".strip())
    elif essence in ("text/markdown", "text/plain"):
        from ingest.extract.documents.text import read_text

        _, text = html_to_unicode(media_type, body)
        page = read_text(text, url, is_markdown=essence == "text/markdown", links=options.links)
    elif essence == "application/pdf":
        from ingest.extract.documents.pdf import read_pdf

        page = read_pdf(body, url)
    elif essence.startswith(_OFFICE_TYPES):
        from ingest.extract.documents.office.read import read_office

        page = read_office(body, url, links=options.links)
    else:
        raise PermanentError(f"{essence!r} is not {READABLE_TYPES}. Exclude this URL.")
    return scrubbed(page, options.config.redact)


def extract_page(html: str | bytes, url: str, selector: str | None = None) -> Extracted:
    """An HTML page's `title`, and its body as `markdown`. Without a CSS `selector`, the body is found."""
    body, media_type = html, "text/html"
    if isinstance(body, str):
        body, media_type = body.encode(errors="replace"), "text/html; charset=utf-8"
    # Not validated here: the selector is checked where it is used, and refused with a ConfigError.
    options = ExtractOptions(ExtractConfig.model_construct(selector=selector))
    return without_unnamed_pictures(_read(body, media_type, url, options))


def html_template_candidates(body: bytes, media_type: str, url: str, config: ExtractConfig) -> dict[str, str]:
    """The blocks of one page that could be the site's template, by fingerprint.

    Only HTML has any. With a selector, only the head's description and keywords can be.
    """
    if _essence(media_type) not in _HTML_TYPES:
        return {}
    root = parse_page(html_to_unicode(media_type, body)[1])
    summaries = summary_candidates(read_head(root, url))
    return summaries if config.selector else template_candidates(root, url, config.drop) | summaries


def _essence(media_type: str) -> str:
    return media_type.partition(";")[0].strip().lower()


def _read_html(html: str, url: str, options: ExtractOptions) -> Extracted:
    html = without_highlighting(html, options.selectors)
    root = parse_page(html)
    base = base_address(root, url)
    head, things = read_head(root, base), read_json_ld(root)
    clues = read_clues(root, head.title, options.config.selector)
    shop, published = read_shop(root, html), read_published(root, html, head, things, url)
    links = links_of(root, base, head) if options.links else ()
    selected = selected_texts(root, options.fields, base)

    # Last, because it takes the tree apart.
    body = read_body(root, url, options.config, options.template)

    heading = top_heading(body.markdown)
    title = choose_title(head, heading, url)
    product = main_product(things, url, title)
    sold = shop.offers_of(url, (name_of(product), title, heading, head.first("og:title")))
    offers = choose_offers(product, sold, shop.labels, head.currency)
    page = replace(
        body,
        title=title,
        language=head.language,
        product_name=name_of(product),
        published=published,
        canonical=head.canonical,
        noindex=head.noindex,
        field_texts=described_texts(about_the_page(things, product), options.fields) | selected,
        links=links,
        verdict=verdict_on(head.title, body.markdown, clues, forwards=bool(head.refresh)),
    )
    return replace(page, head_facts=head_facts(head, things, product, offers, page, options.template))
