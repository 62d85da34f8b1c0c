"""Reads `platforms.toml`, merging the entries of all platforms."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any


@dataclass(frozen=True, slots=True)
class Platforms:
    never_shown: tuple[str, ...]
    struck: tuple[str, ...]
    cents: tuple[str, ...]
    screen_variants: tuple[str, ...]
    hiding: frozenset[str]
    screen_reader: frozenset[str]
    text_runs: frozenset[str]
    counters: tuple[str, ...]
    counter_options: tuple[str, ...]
    tabs: tuple[tuple[str, str], ...]
    mounts: frozenset[str]
    overlays: tuple[str, ...]
    loaders: tuple[str, ...]


@cache
def platforms() -> Platforms:
    sections = tomllib.loads(files(__package__).joinpath("platforms.toml").read_text("utf-8")).values()

    def merged(key: str) -> tuple[Any, ...]:
        return tuple(entry for section in sections for entry in section.get(key, ()))

    return Platforms(
        never_shown=merged("never_shown"),
        struck=merged("struck"),
        cents=merged("cents"),
        screen_variants=merged("screen_variants"),
        hiding=frozenset(merged("hiding")),
        screen_reader=frozenset(merged("screen_reader")),
        text_runs=frozenset(merged("text_runs")),
        counters=merged("counters"),
        counter_options=merged("counter_options"),
        tabs=tuple((label, panel) for label, panel in merged("tabs")),
        mounts=frozenset(merged("mounts")),
        overlays=merged("overlays"),
        loaders=merged("loaders"),
    )
