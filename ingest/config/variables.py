"""`${NAME}` and `${NAME:-default}` in a site file's values. `$${` is a literal `${`."""

import re
from dataclasses import replace

from ingest.config.document import ConfigDocument, Key, map_texts
from ingest.config.environment import Environment
from ingest.core.errors import ConfigError

REFERENCE = re.compile(r"\$\$\{|\$\{([A-Za-z_]\w*)(?::-([^{}]*))?\}")
_SPARED_BY_LOCAL = ("restructure", "embed", "store", "mirror", "alerts", "heartbeat")


def expand_known(text: str, env: Environment) -> str:
    """A reference to a variable that is not set stays as it is."""

    def value(reference: re.Match[str]) -> str:
        name, default = reference.groups()
        return "${" if name is None else env.get(name) or (reference[0] if default is None else default)

    return REFERENCE.sub(value, text)


def expand(document: ConfigDocument, env: Environment) -> tuple[ConfigDocument, dict[Key, str]]:
    """The document with its variables filled in, and the values that had any, as they were written."""
    templates: dict[Key, str] = {}
    missing: dict[str, str] = {}

    def fill(key: Key, text: str) -> str:
        for reference in REFERENCE.finditer(text):
            name, default = reference.groups()
            if name:
                templates[key] = text
            if name and default is None and env.get(name) is None:
                way_out = " To run with no keys, add --local." if key[0] in _SPARED_BY_LOCAL else ""
                missing.setdefault(
                    name, f"{document.locate(key)}: {env.describe_missing(name, 'this value')}{way_out}"
                )
        return expand_known(text, env)

    data = map_texts(document.data, fill)
    if missing:
        raise ConfigError("\n".join(missing.values()))
    return replace(document, data=data), templates


def escape(text: str) -> str:
    return text.replace("${", "$${")
