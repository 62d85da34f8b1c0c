"""The day on which a page says that it was published. No date is better than another thing's."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import chain, islice, takewhile

from lxml.html import HtmlElement

from ingest.core.urls import normalize_url, path_of, try_resolve_url
from ingest.extract.dom import contains, is_inside, text_of
from ingest.extract.head.json_ld import Thing, text_at, texts_at, types_of
from ingest.extract.head.tags import Head

_META_NAMES = (
    *("article:published_time", "og:article:published_time", "og:published_time", "article:published"),
    *("datepublished", "pubdate", "publishdate", "publish_date", "publish-date", "publication_date"),
    *("published", "published_at", "published_date", "published_time", "publish_time", "firstpublishedtime"),
    *("bytedance:published_time", "og:release_date", "sailthru.date"),
    *("citation_publication_date", "dc.date.issued", "dcterms.issued", "dc.date.created", "dcterms.created"),
)
_VAGUE_META_NAMES = ("parsely-pub-date", "dc.date", "dcterms.date", "date")
"""These may also hold the day of a change, or of a list's newest entry."""
_ARTICLE_TYPE = re.compile(r"\w*(?:Article|Posting)|Report|Recipe|HowTo|Question|PodcastEpisode|Dataset")
_PAGE_TYPE = re.compile(r"\w*Page")

# These are searched for in an element's tag, class and id.
_OF_OTHERS = re.compile(
    r"(?<![a-z])(?:aside|nav|dialog|comments?|comment(?:list|body|meta)|repl(?:y|ies)|answers?|reviews?|rating"
    r"|related|recent|recommend\w*|popular|latest|teaser|tease|card|sidebar|pagination|prev|next|events?)(?![a-z])"
)
_STATE_CLASS = re.compile(r"(?<!\S)(?:has|with|no|is|tag|category|type)-\S*")
_PUBLISHED = re.compile(
    r"publish|pub-?date|posted|created|byline|(?:post|entry|article|blog)\S*(?:date|time)"
)
_CHANGED = re.compile(r"updat|modif|edited|last-?edit|revis|reviewed|更新|修改|修订|编辑于")
_BYLINE = re.compile(r"header|meta|byline|author|date")

_PUBLISHED_LABEL = (
    r"(?:published|posted|written)(?: on| at)?|(?:发布|發[布佈]|发表|發表)(?:时间|時間|日期|于|於)?"
)
_SAYS_PUBLISHED = re.compile(rf"(?:{_PUBLISHED_LABEL}|^by .{{1,40}}|^date|^日期|^时间)\W*$")
_LABELLED_DATE = re.compile(rf"(?<![a-z])(?:{_PUBLISHED_LABEL})[\s:：]*(.{{8,20}})")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_DATE_FORMS = (
    re.compile(r"(?P<year>\d{4}) ?[-/.年] ?(?P<month>\d\d?) ?[-/.月] ?(?P<day>\d\d?)(?!\d)"),
    re.compile(r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?!\d)"),
    re.compile(rf"{_WEEKDAY}{_MONTH} {_DAY},? (?P<year>\d{{4}})"),
    re.compile(rf"{_WEEKDAY}{_DAY} {_MONTH},? (?P<year>\d{{4}})"),
)
_MOST_CANDIDATES = 20
_LONGEST_BYLINE = 200


def read_published(root: HtmlElement, html: str, head: Head, things: Sequence[Thing], url: str) -> str:
    """As YYYY-MM-DD in the site's own time zone, or empty. `html` is quicker to search than its tree."""
    heading = _main_heading(root)
    titles = f"{head.title} {head.first('og:title')} {'' if heading is None else text_of(heading)}".casefold()
    said = chain(
        _described(things, _ARTICLE_TYPE, titles, (url, head.canonical)),
        (head.first(name) for name in _META_NAMES),
        _described(things, _PAGE_TYPE, titles, (url, head.canonical)),
        _marked_up(root, heading) if contains(root, "time") or "datePublished" in html else (),
        _under_heading(heading),
        _vaguely_tagged(root, head, heading),
    )
    return next(filter(None, map(as_day, filter(None, said))), "")


def as_day(text: str) -> str:
    """Empty for what is unclear, such as 01/02/2024."""
    text = " ".join(text[:80].lower().split())
    if not (found := next(filter(None, (form.match(text) for form in _DATE_FORMS)), None)):
        return ""
    month = _MONTHS.index(found["month"]) + 1 if found["month"] in _MONTHS else int(found["month"])
    try:
        day = date(int(found["year"]), month, int(found["day"]))
    except ValueError:
        return ""
    # Programs print a date that was never set as the first or the last one that they know.
    return day.isoformat() if 1970 < day.year < 2200 else ""


def _described(
    things: Sequence[Thing], kind: re.Pattern[str], titles: str, urls: Sequence[str]
) -> Iterator[str]:
    """A list of posts describes each of them, so a thing must be the only one or be known as this page."""
    alike = [thing for thing in things if any(map(kind.fullmatch, types_of(thing)))]
    names = [(text_at(thing, "headline") or text_at(thing, "name")).casefold() for thing in alike]
    is_alone = len(set(names) - {""}) <= 1
    for thing, name in zip(alike, names, strict=True):
        if day := text_at(thing, "datePublished") or text_at(thing, "dateCreated"):
            paths = ("url", "mainEntityOfPage", "mainEntityOfPage.@id")
            places = _paths([address for path in paths for address in texts_at(thing, path)], urls[0])
            if (name and name in titles) or (places & _paths(urls, urls[0]) if places else is_alone):
                yield day


def _vaguely_tagged(root: HtmlElement, head: Head, heading: HtmlElement | None) -> Iterator[str]:
    is_article = heading is not None and is_inside(heading, "article")
    if is_article or len(list(islice(root.iter("article", "time"), 3))) < 3:
        changed = as_day(head.first("article:modified_time", "og:updated_time", "last-modified"))
        yield from (day for day in map(head.first, _VAGUE_META_NAMES) if as_day(day) != changed)


def _paths(addresses: Sequence[str], base: str) -> set[str]:
    return {path_of(normalize_url(url)) for address in addresses if (url := try_resolve_url(address, base))}


def _main_heading(root: HtmlElement) -> HtmlElement | None:
    """Many themes make the logo an `h1` too, and some each entry of a list."""
    headings = list(islice(root.iter("h1"), _MOST_CANDIDATES))
    inner = [h for h in headings if is_inside(h, "article", "main")]
    unlinked = (h for h in inner or headings if len(inner) < 2 or h.find(".//a") is None)
    return next(unlinked, None) if len(inner) < _MOST_CANDIDATES else None


def _marked_up(root: HtmlElement, heading: HtmlElement | None) -> Iterator[str]:
    """Microdata, and then `time` elements."""
    around_heading = set() if heading is None else set(heading.iterancestors())
    items = root.xpath("//@itemprop[contains(., 'datePublished')]/..")[:_MOST_CANDIDATES]
    own = [item for item in items if _is_own(item, around_heading)]
    if not own:
        times = islice(root.iter("time"), _MOST_CANDIDATES)
        own = [time for time in times if _is_own(time, around_heading) and _is_publication(time)]
    # Dates in the same markup, one after another, are those of a list's entries.
    if own and len({as_day(_value(e)) for e in own if _markup(e) == _markup(own[0])}) == 1:
        yield _value(own[0])


def _value(element: HtmlElement) -> str:
    text = element.get("content") or element.get("datetime") or text_of(element).strip()
    return labelled[1] if (labelled := _LABELLED_DATE.match(text.lower())) else text


def _markup(element: HtmlElement) -> list[object]:
    """The tags that lead to it."""
    return [element.get("class"), *(ancestor.tag for ancestor in element.iterancestors())]


def _names(element: HtmlElement) -> str:
    names = " ".join([str(element.tag), *(element.get(name, "") for name in ("class", "id", "itemprop"))])
    return _STATE_CLASS.sub("", re.sub(r"(?<=[a-z])(?=[A-Z])", "-", names).lower())


def _is_own(element: HtmlElement, around_heading: set[HtmlElement]) -> bool:
    """Whether nothing between the element and the page's heading makes it part of something else."""
    ancestors = list(element.iterancestors())
    apart = list(takewhile(lambda e: e not in around_heading and e.tag not in ("body", "main"), ancestors))
    for part in (element, *apart):
        kind = part.get("itemtype", "").rstrip("/").rpartition("/")[2]
        is_other_item = kind and not (_ARTICLE_TYPE.fullmatch(kind) or _PAGE_TYPE.fullmatch(kind))
        is_site_footer = part.tag == "footer" and not any(e.tag == "article" for e in ancestors)
        if is_other_item or is_site_footer or _OF_OTHERS.search(_names(part)):
            return False
        if part.tag == "article" and any(e.tag == "article" for e in part.iterancestors()):
            return False
    return not any(_is_teaser(part, has_heading=bool(around_heading)) for part in apart)


def _is_teaser(element: HtmlElement, *, has_heading: bool = True) -> bool:
    """It has a title of its own, which leads to another page."""
    title = next(element.iter("h1", "h2", "h3", "h4"), None)
    if title is None:
        return False
    if element.tag == "a" or (element.tag == "article" and has_heading):
        return True
    is_link = title.find("a") is not None or is_inside(title, "a")
    return is_link and (element.tag in ("article", "li") or title.getparent() is element)


def _is_publication(time: HtmlElement) -> bool:
    """A `time` may also be a change, a deadline or an event."""
    near = [time, *islice(time.iterancestors(), 2)]
    label = _label_of(time)
    if _CHANGED.search(f"{label} {text_of(time)[:60].lower()}"):
        return False
    if time.get("pubdate") is not None or "publish" in _names(time) or _SAYS_PUBLISHED.search(label):
        return True
    names = " ".join(_names(element) for element in near if element.tag not in ("article", "main", "body"))
    if _CHANGED.search(names):
        return False
    in_article = is_inside(time, "article")
    in_line = any(element.tag in ("td", "li") for element in near)
    is_byline = _BYLINE.search(names) if label or in_line else True
    return bool(_PUBLISHED.search(names) or (in_article and is_byline))


def _label_of(element: HtmlElement) -> str:
    """The words before it on its line."""
    for part in (element, *islice(element.iterancestors("a", "span"), 2)):
        before, parent = part.getprevious(), part.getparent()
        if before is None:
            text = "" if parent is None else parent.text or ""
        else:
            is_inline = before.tag in ("span", "b", "strong", "em", "i", "a", "label", "dt")
            text = (text_of(before) if is_inline else "") + (before.tail or "")
        if text.strip():
            return " ".join(text[-60:].lower().split())
    return ""


def _under_heading(heading: HtmlElement | None) -> Iterator[str]:
    """Chinese site builders write the date as plain text, after a label."""
    for line in () if heading is None else islice(heading.itersiblings(), 2):
        text = " ".join(text_of(line)[: 10 * _LONGEST_BYLINE].lower().split())
        if len(text) <= _LONGEST_BYLINE and not (_OF_OTHERS.search(_names(line)) or _is_teaser(line)):
            yield from _LABELLED_DATE.findall(text)
