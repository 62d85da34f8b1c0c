"""Checks a document against the schema, and words each problem with its file, line, key and remedy."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Any, get_args

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from ingest.config.document import ConfigDocument, Key, dotted
from ingest.config.schema import ConfigSection, SiteConfig
from ingest.core.errors import ConfigError

_MOST_SHOWN = 10
_WORDING = {
    "missing": "is missing. Add it",
    "too_short": "is empty. Give it a value",
    "string_type": "must be one piece of text. If it has brackets or a colon, put it in quotes",
    "dict_type": "must hold `key: value` lines, indented under it",
    "model_type": "must hold `key: value` lines, indented under it",
    "bool_parsing": "must be true or false",
    "int_parsing": "must be a whole number, like 500",
    "float_parsing": "must be a number, like 1.5",
}


def validate(document: ConfigDocument) -> SiteConfig:
    try:
        config = SiteConfig.model_validate(document.data)
    except ValidationError as error:
        raise _config_error(_describe(problem, document) for problem in error.errors()) from None
    if problems := list(_ineffective(config, document)):
        raise _config_error(problems)
    return config


def refuse_unknown_keys(document: ConfigDocument) -> None:
    """For sections that `--local` is about to drop: a typo there should not wait for the first paid run."""
    try:
        SiteConfig.model_validate(document.data)
    except ValidationError as error:
        if unknown := [problem for problem in error.errors() if problem["type"] == "extra_forbidden"]:
            raise _config_error(_describe(problem, document) for problem in unknown) from None


def _config_error(problems: Iterable[str]) -> ConfigError:
    lines = list(dict.fromkeys(problems))
    rest = [f"... and {len(lines) - _MOST_SHOWN} more"] if len(lines) > _MOST_SHOWN else []
    return ConfigError("\n".join(lines[:_MOST_SHOWN] + rest))


def _describe(problem: ErrorDetails, document: ConfigDocument) -> str:
    key = tuple(step for step in problem["loc"] if step != "[key]")
    if problem["type"] == "extra_forbidden":
        return _unknown_key(key, document)
    if problem["type"] == "literal_error":
        name = next(step for step in reversed(key) if isinstance(step, str))
        choices = _choices(_section_at(key).model_fields[name].annotation)
        words = f"must be one of {', '.join(choices)}.{_did_you_mean(str(problem['input']), choices)}"
    elif problem["type"] == "value_error":
        words = str(problem["ctx"]["error"])
    elif problem["type"] == "missing" and key == ("start",):
        words = "is missing. Add a line like `start: https://example.com/sitemap.xml`"
    else:
        words = _WORDING.get(problem["type"]) or re.sub(r"^\w+ should", "must", problem["msg"])
    return f"{document.locate(key)} {words}"


def _unknown_key(key: Key, document: ConfigDocument) -> str:
    # Without a space after its colon, a key runs on into its value, which may be a secret.
    name, *run_on = re.split(r"[:=：]", str(key[-1]), maxsplit=1)
    known = list(_section_at(key[:-1]).model_fields)
    homes = [dotted(home) for home in _all_keys(SiteConfig) if home[-1] == name]
    if run_on:
        advice = " Write it as `key: value`, with a space after the colon."
    elif re.search(r"(?:key|token|secret|password|credentials)$", name, re.IGNORECASE):
        advice = " Secrets go in the environment or in .env (see .env.example)."
    elif homes:
        advice = f" Did you mean `{'` or `'.join(homes)}`? Check the indentation."
    else:
        advice = _did_you_mean(name, known) or f" The keys here are {', '.join(known)}."
    location = document.location_of(key)
    return f"{f'{location}: ' if location else ''}`{dotted((*key[:-1], name))}` is not a setting.{advice}"


def _did_you_mean(written: str, choices: Iterable[str]) -> str:
    by_lower_case = {choice.lower(): choice for choice in choices}
    close = get_close_matches(written.lower(), by_lower_case, n=1)
    return f" Did you mean `{by_lower_case[close[0]]}`?" if close else ""


def _choices(annotation: Any) -> list[str]:
    return [c for arg in get_args(annotation) for c in ([arg] if isinstance(arg, str) else _choices(arg))]


def _section_in(annotation: Any) -> type[ConfigSection] | None:
    candidates = (annotation, *get_args(annotation))
    return next((c for c in candidates if isinstance(c, type) and issubclass(c, ConfigSection)), None)


def _section_at(key: Key) -> type[ConfigSection]:
    section: type[ConfigSection] = SiteConfig
    for step in key:
        if isinstance(step, str) and step in section.model_fields:
            section = _section_in(section.model_fields[step].annotation) or section
    return section


def _all_keys(section: type[ConfigSection]) -> Iterator[Key]:
    for name, field in section.model_fields.items():
        yield (name,)
        if (inner := _section_in(field.annotation)) and not get_args(field.annotation):
            yield from ((name, *key) for key in _all_keys(inner))


def _ineffective(config: SiteConfig, document: ConfigDocument) -> Iterator[str]:
    """Settings that would silently do nothing. Shared defaults may have such, for the sake of other sites."""

    def is_own(key: Key) -> bool:
        location, root = document.locations.get(key), document.locations.get(())
        return location is not None and root is not None and location.file == root.file

    if is_own(("restructure", "model")) and "provider" not in config.restructure.model_fields_set:
        yield f"{document.locate(('restructure', 'model'))} has no provider. Add provider: gemini or openai"
    if config.extract.reads_images and not config.restructure.uses_a_model:
        yield (
            f"{document.locate(('extract', 'images'))} is `read`, which needs a model. "
            "Set restructure.provider to gemini or openai, or set images: skip"
        )
    categories = [*config.categories, "other"]
    named: list[tuple[Key, str]] = [
        (("restructure", "categories", c), c) for c in config.restructure.categories
    ]
    named += [(("fields", n, "categories"), c) for n, f in config.fields.items() for c in f.categories]
    for key, category in named:
        if category not in categories and is_own(key):
            advice = _did_you_mean(category, categories) or f" There are: {', '.join(categories)}."
            yield f"{document.locate(key)} names `{category}`, which is not under `categories`.{advice}"
