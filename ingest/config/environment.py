"""Variables: the process's own over those in `.env` files, and `${NAME}` in a site file's values."""

import io
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from ingest.config.document import ConfigDocument, Key, map_texts
from ingest.config.files import read_text, require_unicode, without_odd_spaces
from ingest.core.errors import ConfigError

# Explorer's "Copy as path" adds double quotes, inside which the `\n` of `C:\new` would be a line break.
_WINDOWS_PATH = re.compile(r'"[A-Za-z]:\\(?!\\)[^"\n]*"')

REFERENCE = re.compile(r"\$\$\{|\$\{([A-Za-z_]\w*)(?::-([^{}]*))?\}")
"""`${NAME}` or `${NAME:-default}`. `$${` is a literal `${`."""
_SPARED_BY_LOCAL = ("restructure", "embed", "store", "mirror", "alerts", "heartbeat")


@dataclass(frozen=True, slots=True)
class Environment:
    values: Mapping[str, str] = field(default_factory=dict, repr=False)
    origins: Mapping[str, Path] = field(default_factory=dict)
    """For a variable from a `.env`, that file."""
    searched: tuple[Path, ...] = ()
    unreadable: tuple[str, ...] = ()
    """Lines that set nothing. They may be another program's, so they matter only if a variable is missed."""

    @classmethod
    def load(cls, sites_folder: Path | None = None, process: Mapping[str, str] = os.environ) -> "Environment":
        """The first to set a variable wins: the process, `./.env`, the `.env` beside `sites_folder`."""
        folders = [Path.cwd(), *([sites_folder.resolve().parent] if sites_folder else [])]
        searched = tuple(dict.fromkeys(folder / ".env" for folder in folders))
        values = {name: value.strip() for name, value in process.items() if value.strip()}
        origins: dict[str, Path] = {}
        unreadable: list[str] = []
        for file in filter(Path.is_file, searched):
            found, bad_lines = _read_dotenv(file, values)
            origins |= {name: file for name in found if name not in values}
            values = found | values
            unreadable += [f"{file}, line {line}" for line in bad_lines]
        return cls(values, origins, searched, tuple(unreadable))

    def get(self, name: str) -> str | None:
        """An empty variable counts as not set."""
        value = self.values.get(name)
        if value and name in self.origins:
            require_unicode(value, f"{self.origins[name]}, {name}")
        return value or None

    def require(self, name: str, needed_for: str) -> str:
        if value := self.get(name):
            return value
        raise ConfigError(f"{self.describe_missing(name, needed_for)} To run with no keys, add --local.")

    def describe_missing(self, name: str, needed_for: str) -> str:
        locations = " or ".join(["the environment", *map(str, self.searched)])
        hints = "".join(f" {line} is not written NAME=value." for line in self.unreadable[:3])
        return f"{name} is not set, and is needed for {needed_for}. Set it in {locations}.{hints}"

    def path(self, name: str) -> Path | None:
        """A variable that names a file. In a `.env`, it is relative to that file."""
        value = self.get(name)
        if value is None:
            return None
        folder = self.origins[name].parent if name in self.origins else Path.cwd()
        return folder / Path(value).expanduser()

    @property
    def home(self) -> Path:
        """The data folder. It may not exist yet."""
        if chosen := self.path("INGEST_HOME"):
            return chosen
        import platformdirs

        return platformdirs.user_data_path("ingest", appauthor=False)

    @property
    def database_url(self) -> str | None:
        return self.get("INGEST_DATABASE_URL")


def _read_dotenv(file: Path, outer: Mapping[str, str]) -> tuple[dict[str, str], list[int]]:
    """The file's variables, and the numbers of the lines that are none."""
    from dotenv.parser import parse_stream
    from dotenv.variables import parse_variables

    values: dict[str, str] = {}
    bad_lines = []
    content = _WINDOWS_PATH.sub(
        lambda path: path[0].replace("\\", "\\\\"), without_odd_spaces(read_text(file))
    )
    for name, value, (text, line), error in parse_stream(io.StringIO(content)):
        if error or (name and value is None):
            bad_lines.append(line + text[: len(text) - len(text.lstrip())].count("\n"))
        elif name and value:
            known = {**values, **outer}
            values[name] = (
                "".join(atom.resolve(known) for atom in parse_variables(value)).strip().strip("“”‘’")
            )
    return {name: value for name, value in values.items() if value}, bad_lines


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
