"""What a page's markup gives away about its kind, noted before the body is read."""

import re
from dataclasses import dataclass

from lxml.html import HtmlElement

from ingest.extract.dom import text_of

# Only what a wall has. The vendors' sensor scripts, and captchas in contact forms, are on real pages too.
_WALL_IDS = ("challenge-form", "challenge-running", "challenge-error-text", "cf-error-details", "px-captcha")
_WALL_SCRIPT = re.compile(
    r"_cf_chl_opt|captcha-delivery\.com|AwsWafIntegration\.|gokuProps|acw_sc__v2|__jsl_clearance"
)
_WALL_FRAME = re.compile(r"_Incapsula_Resource|captcha-delivery\.com")
_LONGEST_WALL_SCRIPT = 50_000
_MOUNT_IDS = frozenset({"root", "app", "__next", "__nuxt", "___gatsby", "q-app", "svelte"})


@dataclass(frozen=True, slots=True)
class Clues:
    bot_wall: bool = False
    password_box: bool = False
    scripts: bool = False
    empty_mount: bool = False
    """The element that a JavaScript framework draws the page into is there, and holds next to nothing."""
    forwards: bool = False


def read_clues(root: HtmlElement) -> Clues:
    ids = set(root.xpath("//@id", smart_strings=False))
    scripts = [script for script in root.iter("script") if "json" not in script.get("type", "")]
    mounts = [*root.iter("app-root")]
    mounts += [mount for name in ids & _MOUNT_IDS for mount in root.xpath("//@id[.=$name]/..", name=name)]
    return Clues(
        bot_wall=not ids.isdisjoint(_WALL_IDS)
        or any(_WALL_FRAME.search(frame.get("src", "")) for frame in root.iter("iframe"))
        or any(
            _WALL_SCRIPT.search(s.get("src") or (s.text or "")[:_LONGEST_WALL_SCRIPT]) for s in scripts[:8]
        ),
        password_box=any(box.get("type", "").lower() == "password" for box in root.iter("input")),
        scripts=bool(scripts),
        empty_mount=any(len(text_of(mount).strip()) < 20 for mount in mounts),
        forwards=any(
            tag.get("http-equiv", "").lower() == "refresh" and "url" in tag.get("content", "").lower()
            for tag in root.iter("meta")
            if next(tag.iterancestors("noscript"), None) is None
        ),
    )
