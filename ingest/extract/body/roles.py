"""What an element is for, as far as its tag and attributes tell."""

import re
from functools import lru_cache

from lxml.html import HtmlElement

from ingest.extract.dom import HEADINGS
from ingest.extract.visible.elements import WORD_IN_A_NAME

_BY_TAG = {
    "main": "main",
    "article": "article",
    "nav": "nav",
    "menu": "nav",
    "header": "header",
    "footer": "footer",
    "aside": "aside",
    "form": "form",
    "dialog": "dialog",
    "figure": "caption",
    "blockquote": "quote",
    "details": "faq",
    "li": "item",
    "section": "section",
}
_BY_ARIA_ROLE = {
    "main": "main",
    "navigation": "nav",
    "menu": "nav",
    "search": "form",
    "banner": "header",
    "contentinfo": "footer",
    "complementary": "aside",
    "dialog": "dialog",
    "alertdialog": "dialog",
    "tabpanel": "tab",
}
_WORDS = {
    "named main": "main maincontent primary",
    "named body": "prose markdown richtext rte wysiwyg entry articlebody postbody postcontent articlecontent",
    "named content": "content body text",
    "named article": "article post blog story",
    "named nav": "nav navbar navigation menu megamenu submenu subnav dropdown topbar toolbar skip",
    "named crumbs": "breadcrumb crumb pagination pager prev next",
    "named contents": "toc tableofcontent jump",
    "named header": "header masthead",
    "named footer": "footer copyright colophon",
    "named legal": "legal disclaimer disclosure",
    "named sidebar": "sidebar aside rail side",
    "named related": "related recommended recommendation similar popular trending recent latest upsell",
    "named comments": "comment respond disqus",
    "named reviews": "review rating",
    "named testimonial": "testimonial quote",
    "named sharing": "share sharing social follow",
    "named signup": "newsletter subscribe subscription signup login register form",
    "named promotion": "promo cta banner ad advert advertisement sponsor announcement",
    "named consent": "cookie consent gdpr onetrust cky cmplz",
    "named dialog": "modal popup drawer overlay dialog popover flyout offcanva tooltip minicart",
    "named filter": "filter facet sort refinement",
    "named byline": "author byline bio meta date tag signature",
    "named caption": "caption credit",
    "named card": "card tile teaser",
    "named slider": "carousel slider swiper slick slide",
    "named product": "product",
    "named details": "description spec specification detail feature overview summary",
    "named price": "price pricing plan",
    "named faq": "faq accordion question answer",
    "named hero": "hero intro",
    "named message": "message reply thread topic",
    "named button": "btn button action",
    "named hidden": "hidden hide sr visually mobile",
    "named widget": "widget",
}
FRAME = frozenset({"nav", "footer", "dialog", "named nav", "named footer", "named consent", "named dialog"})
"""The site around a page."""
SECONDARY = frozenset(
    {"aside", "named sidebar", "named related", "named comments", "named sharing", "named signup"}
    | {"named crumbs", "named contents", "named filter", "named reviews", "named promotion", "named legal"}
)
"""What stands beside a page's subject, unless it is the subject."""
BODY = frozenset({"main", "article", "named main", "named body", "named article", "named content"})

_BY_WORD = {word: role for role, words in _WORDS.items() for word in words.split()}
_RUN_TOGETHER = re.compile(r"\bnav(?=head|foot|link|list|item)|(?:nav|footer|sidebar|crumb)\b")
# Such classes give a state or a style, or list a post's topics, and say nothing of the element's purpose.
_NOT_A_NAME = re.compile(
    r"(?:has|with|no|is|tag|category|overflow|text|bg|border|font|justify|align)-|elementor-widget|.*[:\[]"
)
_TITLES = frozenset({*HEADINGS, "dt"})
_HIDDEN_STYLE = re.compile(r"display: ?none|visibility: ?hidden")
_TELLING = frozenset({"id", "role", "itemprop", "data-testid", "hidden", "aria-hidden", "style"})


def roles_of(element: HtmlElement) -> frozenset[str]:
    tag, classes = str(element.tag), element.get("class", "")
    if tag in ("html", "body"):
        return frozenset()
    if _TELLING.isdisjoint(element.keys()):
        return _roles(tag, "", classes, False)
    get = dict(element.items()).get
    hidden = (
        get("hidden") is not None or get("aria-hidden") == "true" or _HIDDEN_STYLE.search(get("style", ""))
    )
    # Such an id is made from a title, and `cookie-objects` is then a topic, not a consent banner.
    is_titled = tag in _TITLES or (tag == "section" and not classes)
    names = f"{classes} {'' if is_titled else get('id', '')} {get('itemprop', '')} {get('data-testid', '')}"
    return _roles(tag, get("role", ""), names, bool(hidden))


@lru_cache(maxsize=4096)
def _roles(tag: str, aria_role: str, names: str, hidden: bool) -> frozenset[str]:
    roles = {_BY_TAG.get(tag), _BY_ARIA_ROLE.get(aria_role), "hidden" if hidden else None}
    roles.update(*map(_named_roles, names.split()), _named_roles(tag) if "-" in tag else ())
    return frozenset(filter(None, roles))


@lru_cache(maxsize=8192)
def _named_roles(name: str) -> tuple[str, ...]:
    if _NOT_A_NAME.match(name):
        return ()
    # In `card__footer--dark`, what follows the dashes is a variant of the thing, not the thing.
    words = (" ".join(WORD_IN_A_NAME.findall(name.partition("--")[0])).lower() + " ").replace("s ", " ")
    found = (*words.split(), words.replace(" ", ""), *_RUN_TOGETHER.findall(words))
    return tuple(filter(None, map(_BY_WORD.get, found)))
