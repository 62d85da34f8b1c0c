"""What an `img` is: a picture, an icon or nothing to see, and what the markup around it tells."""

import re
from dataclasses import dataclass, replace
from itertools import islice

from lxml.html import HtmlElement

from ingest.core.text import Picture
from ingest.extract.dom import text_of
from ingest.extract.markdown.blocks import Container, RenderedBlock
from ingest.extract.markdown.image_address import image_address, is_lazy

_FILE_NAME = re.compile(r".*\.(?:png|jpe?g|gif|webp|svg|avif)|(?:img|dsc|image)[-_ ]?\d+", re.IGNORECASE)
_SAYS_NOTHING = re.compile(
    r"(?:an? )?(?:image|img|photo|picture|banner|thumbnail|placeholder|spacer|alt|undefined|null|图片)?",
    re.IGNORECASE,
)
_ICON = re.compile(r"(?<![a-z])(?:(?:fav)?icons?|ico|emoji|sprite|chevron|(?:gr)?avatars?)(?![a-z])")
_CALLED_AN_ICON = re.compile(r"(?:\bicon(?: graphic)?|\bavatar|图标)$|^icon(?: of|:| -)", re.IGNORECASE)
_TRACKER = re.compile(
    r"facebook\.com/tr\b|doubleclick\.net|google-analytics\.com|googleadservices\.com|bat\.bing\.com"
    r"|ads\.linkedin\.com|scorecardresearch\.com|quantserve\.com|ct\.pinterest\.com|mc\.yandex\.|hm\.baidu\.com"
    r"|amazon-adsystem\.com|/(?:pixel|beacon|collect|track(?:ing)?|(?:matomo|piwik)\.php)/?(?:\.gif)?(?:\?|$)"
)
_DECORATION = re.compile(
    r"logo|hero|banner|galler|carousel|slide|swiper|slick|thumb|featured|post-image|cover|background|badge"
    r"|portrait|headshot|author|(?<![a-z])bg(?![a-z])"
)
_IMAGE_FILE = re.compile(r"\.(?:png|jpe?g|gif|webp|avif|pdf)(?:$|[?#])", re.IGNORECASE)
_STYLED_SIZE = re.compile(r"(?<![\w-])(width|height)\s*:\s*(\d{1,5})(?:\.\d+)?px")
_TAILWIND_WIDTH = re.compile(r"(?<![\w-])(?:w|size)-(\S+)")
_SMALL_STEP = re.compile(r"[1-9]|1[0-2]")
"""Of Tailwind's scale, in which a step is 4 pixels. Bootstrap's `w-25` is a percentage."""
_PIXELS = re.compile(r"\s*(\d{1,5})(?:\.\d+)?(?:px)?\s*")
_LARGEST_SPACER = 3
_LARGEST_ICON = 48
_LARGEST_NAMED_ICON = 200
_LEVELS_AROUND = 4


@dataclass(slots=True, eq=False)
class ImageBlock(RenderedBlock):
    picture: Picture = Picture()  # noqa: RUF009 (it is frozen)


def alt_text(image: HtmlElement) -> str:
    return clean_alt(image.get("alt", ""))


def clean_alt(written: str) -> str:
    alt = " ".join(written.split())
    if _FILE_NAME.fullmatch(alt) or _SAYS_NOTHING.fullmatch(alt) or alt.startswith(("http://", "https://")):
        return ""
    return alt.replace("[", "(").replace("]", ")")


def picture_of(image: HtmlElement, alt: str, base: str) -> Picture | None:
    """None for what says nothing. An icon that does say something, such as a rating, has no address."""
    address, (width, height) = image_address(image, base), _declared_size(image)
    sides = [side for side in (width, height) if side is not None]
    # A lazy loader may give the size of its placeholder.
    if sides and min(sides) <= _LARGEST_SPACER and not (alt and is_lazy(image)):
        return None
    if _TRACKER.search(address) or not (alt or address):
        return None
    size = max(sides, default=0)
    name = f"{'/'.join(address.partition('?')[0].split('/')[3:][-2:])} {image.get('class', '')}".lower()
    # A height alone may be that of a wide logo, which names a partner.
    is_small = _LARGEST_SPACER < size <= (_LARGEST_ICON if width else _LARGEST_ICON // 2)
    if is_small or (size <= _LARGEST_NAMED_ICON and (_ICON.search(name) or _CALLED_AN_ICON.search(alt))):
        return Picture("", alt) if _is_statement(alt) or (alt and _is_in_a_sentence(image)) else None
    width, height = (side if side and side > _LARGEST_SPACER else 0 for side in (width, height))
    is_decoration = bool(_DECORATION.search(f"{name} {alt.lower()}")) or _is_in_decoration(image)
    return Picture(address, alt, width, height, decorative=is_decoration, leads=_leads(image))


def image_block(picture: Picture, owner: HtmlElement, containers: tuple[Container, ...]) -> ImageBlock:
    return ImageBlock("image", f"![{picture.alt}]({picture.address})", owner, containers, picture=picture)


def after_text(
    blocks: list[RenderedBlock], owner: HtmlElement, containers: tuple[Container, ...]
) -> list[ImageBlock]:
    """The images among the blocks of a card or a table, to follow the one block that is made of its text."""
    return [image_block(replace(picture, leads=False), owner, containers) for picture in pictures_in(blocks)]


def pictures_in(blocks: list[RenderedBlock]) -> tuple[Picture, ...]:
    return tuple(block.picture for block in blocks if isinstance(block, ImageBlock))


def _declared_size(image: HtmlElement) -> tuple[int | None, int | None]:
    written = {
        name: found[1] for name in ("width", "height") if (found := _PIXELS.fullmatch(image.get(name, "")))
    }
    # Next.js writes 0 for an image that its style sheet sizes.
    if "data-nimg" in image.attrib:
        written = {name: size for name, size in written.items() if int(size)}
    sizes = {
        name: int(size) for name, size in (*_STYLED_SIZE.findall(image.get("style", "")), *written.items())
    }
    steps = _TAILWIND_WIDTH.findall(image.get("class", ""))
    if steps and all(map(_SMALL_STEP.fullmatch, steps)):
        return 4 * max(map(int, steps)), None
    return sizes.get("width"), sizes.get("height")


def _is_statement(alt: str) -> bool:
    return not _CALLED_AN_ICON.search(alt) and (any(map(str.isdigit, alt)) or alt.count(" ") >= 3)


def _is_in_a_sentence(image: HtmlElement) -> bool:
    """As in "Press the (settings) button"."""
    previous, parent = image.getprevious(), image.getparent()
    before = previous.tail if previous is not None else parent.text if parent is not None else ""
    return bool((before or "").strip() and (image.tail or "").strip())


def _is_in_decoration(image: HtmlElement) -> bool:
    """A picture that links to another page is that page's teaser. One that links to a file may be zoomed."""
    for above in islice(image.iterancestors(), _LEVELS_AROUND):
        if above.tag in ("body", "main", "article"):
            break
        href = above.get("href", "") if above.tag == "a" else ""
        is_teaser = bool(href) and not (href.startswith(("#", "javascript:")) or _IMAGE_FILE.search(href))
        if is_teaser or _DECORATION.search(above.get("class", "").lower()):
            return True
    return False


def _leads(image: HtmlElement) -> bool:
    """Whether the nearest element that has text has all of it after the image, as a card or a figure does."""
    inner = image
    for above in islice(image.iterancestors(), 2 * _LEVELS_AROUND):
        earlier = islice(inner.itersiblings(preceding=True), _LEVELS_AROUND + 1)
        if (above.text or "").strip() or any(n == _LEVELS_AROUND or _says(e) for n, e in enumerate(earlier)):
            return False
        if (inner.tail or "").strip() or any(map(_says, islice(inner.itersiblings(), 2 * _LEVELS_AROUND))):
            return True
        inner = above
    return False


def _says(element: HtmlElement) -> bool:
    """Whether it has text, or is followed by some."""
    if (element.tail or "").strip():
        return True
    return element.tag not in ("script", "style", "noscript") and bool(text_of(element).strip())
