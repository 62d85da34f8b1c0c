"""From what a user names (a file, a name or a URL) to a Site.

A site file goes over the shared defaults, and `--local` over both. Variables are expanded after that.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ingest.config.document import ConfigDocument, Key, Location, map_texts
from ingest.config.environment import Environment, expand, expand_known
from ingest.config.files import read_text, require_unicode
from ingest.config.schema import ConfigSection, SiteConfig
from ingest.config.site import Site
from ingest.config.validation import refuse_unknown_keys, validate
from ingest.config.values import drive_folder_id, with_scheme, word
from ingest.config.yaml_file import read_yaml
from ingest.core.errors import ConfigError
from ingest.core.urls import host_of, try_resolve_url

_SUFFIXES = (".yaml", ".yml")
_BARE_ADDRESS = re.compile(
    r"(?:[\w-]+(?:\.[\w-]+)+|localhost|[\w-]+(?=:\d)|\[[\da-fA-F:]+\])(?::\d+)?(?:[/?#].*)?"
)
_PROMPT_FILE = re.compile(r"[^\n]*\.(?:md|txt|prompt)|[.~]?[\w.-]*[/\\][!-~]+", re.ASCII | re.IGNORECASE)

_EMBEDDED = {
    "restructure": (None, "none"),
    "embed": (None, "local"),
    "store": (None, "local"),
    "mirror": (None, "none", "folder"),
}
"""For each section that has providers, those that need no service."""
_FOR_ANY_PROVIDER = frozenset({"mode", "prompt", "when", "language", "categories", "on_quota", "replace"})


def load_site(site: str | Path, *, local: bool = False) -> Site:
    """A site file, the name of one in `./sites`, or a URL, which runs on the local defaults."""
    name = str(site).strip()
    if re.match(r"\w+://", name):
        return _site_at(name)
    if path := _find_file(name):
        return _site_of(read_yaml(path), path, local=local)
    if (
        isinstance(site, str)
        and _BARE_ADDRESS.fullmatch(name)
        and not name.lower().endswith((*_SUFFIXES, ".json"))
    ):
        return _site_at(name)
    raise _not_found(name)


def site_files(folder: Path) -> list[Path]:
    """The site files in a folder, by name. Editors' hidden and backup files are none."""
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise ConfigError(
            f"{folder} cannot be listed: {error.strerror}. Name the site files' folder"
        ) from None
    return [p for p in paths if p.suffix.lower() in _SUFFIXES and p.name[0] not in ".~#" and p.is_file()]


def site_from_data(data: Mapping[str, Any], path: Path, *, local: bool = False) -> Site:
    """The site that `data` would be, were it saved at `path`."""
    path = path.absolute()
    locations: dict[Key, Location] = {(): Location(path)}
    map_texts(data, lambda key, _: locations.setdefault(key, Location(path)))
    return _site_of(ConfigDocument(data, locations), path, local=local)


def _find_file(name: str) -> Path | None:
    try:
        path = Path(name).expanduser()
        spellings = (
            Path(f"{base}{suffix}") for base in (path, "sites" / path) for suffix in ("", *_SUFFIXES)
        )
        return next((spelling.absolute() for spelling in spellings if spelling.is_file()), None)
    except (OSError, RuntimeError):  # too long for a path, or the home of an unknown user
        return None


def _not_found(name: str) -> ConfigError:
    folder = Path("sites").absolute()
    known = [path.stem for path in site_files(folder)] if folder.is_dir() else []
    close = get_close_matches(Path(name).stem.lower(), known, n=1)
    advice = f"Did you mean {close[0]}?" if close else "Give a site file, the name of one, or a URL."
    shown = re.sub(r".*@", "", name)
    return ConfigError(f"There is no site file {shown!r}, here or in {folder}. {advice}")


def _site_at(address: str) -> Site:
    if not (url := try_resolve_url(with_scheme(address))):
        raise ConfigError("The site is not an http(s) URL. Write it like https://example.com")
    return Site(validate(ConfigDocument({"name": host_of(url), "start": address})), Environment.load())


def _site_of(own: ConfigDocument, path: Path, *, local: bool) -> Site:
    env = Environment.load(path.parent)
    document = over_defaults(long_form(own), _defaults_beside(path), env)
    document = replace(document, data={**document.data, "name": document.data.get("name") or path.stem})
    swapped = local and uses_services(document, env)
    if local:
        refuse_unknown_keys(document)
        document = made_local(document, env)
    document, templates = expand(document, env)
    if local and env.database_url:  # also for a site that uses no service, as under `ingest serve --local`
        env = replace(env, values={**env.values, "INGEST_DATABASE_URL": ""})
    return Site(validate(_with_files_found(document, path, env)), env, path, swapped, templates)


def _defaults_beside(site_file: Path) -> ConfigDocument:
    folder = site_file.parent.resolve().parent / "config"
    path = next((p for suffix in _SUFFIXES if (p := folder / f"defaults{suffix}").is_file()), None)
    defaults = long_form(read_yaml(path)) if path else ConfigDocument({})
    if "name" in defaults.data:
        raise ConfigError(f"{defaults.locate(('name',))} would make all sites one. Move it to a site file")
    return defaults


def _with_files_found(document: ConfigDocument, site_file: Path, env: Environment) -> ConfigDocument:
    """Paths made absolute against the file that names them, and prompts read from theirs."""
    mirror = document.data.get("mirror")
    to_folder = isinstance(mirror, Mapping) and word(mirror.get("provider")) in (None, "folder")
    reranks_here = _reranker(document.data, env) == "local"

    def beside_its_file(key: Key, text: str) -> Path:
        folder = (document.location_of(key) or Location(site_file)).file.parent
        try:
            return (folder / Path(text.strip()).expanduser()).resolve()
        except (OSError, RuntimeError, ValueError):
            raise ConfigError(f"{document.locate(key)} is not a usable path. Check its spelling") from None

    def find(key: Key, text: str) -> str:
        if key[0] == "restructure" and key[-1] == "prompt" and _PROMPT_FILE.fullmatch(text):
            return _read_prompt(beside_its_file(key, text), document.locate(key))
        if key == ("search", "rerank", "model") and reranks_here and text.strip():
            # A model's name has a slash too, so it is a folder only if it exists or starts as a path does.
            folder = beside_its_file(key, text)
            return str(folder) if text.startswith((".", "~")) or folder.is_dir() else text
        is_mirror = key == ("mirror", "folder") and to_folder and not drive_folder_id(text)
        is_folder = is_mirror or key == ("notes",)
        # A bare program name is left for PATH.
        is_program = key == ("fetch", "chromium") and Path(text).name != text
        return str(beside_its_file(key, text)) if text and (is_folder or is_program) else text

    return replace(document, data=map_texts(document.data, find))


def _read_prompt(path: Path, named_at: str) -> str:
    try:
        prompt = require_unicode(read_text(path), str(path)).strip()
    except ConfigError as error:
        raise ConfigError(f"{named_at}: {error}") from None
    if not prompt:
        raise ConfigError(f"{named_at}: {path} is empty. Write the instructions there, or remove the key")
    return prompt


def long_form(document: ConfigDocument) -> ConfigDocument:
    """With `restructure: none` and its like as mappings, so that they can be merged."""
    data = dict(document.data)
    for name in data.keys() & SiteConfig.model_fields:
        section = SiteConfig.model_fields[name].annotation
        if isinstance(section, type) and issubclass(section, ConfigSection):
            data[name] = section.long_form(data[name])
    return replace(document, data=data)


def over_defaults(site: ConfigDocument, defaults: ConfigDocument, env: Environment) -> ConfigDocument:
    shared = dict(defaults.data)
    for name in _EMBEDDED:
        ours, theirs = _provider(site.data, name, env), _provider(shared, name, env)
        if ours and theirs and ours != theirs:
            shared[name] = {key: value for key, value in shared[name].items() if key in _FOR_ANY_PROVIDER}
    ours, theirs = _reranker(site.data, env), _reranker(shared, env)
    if ours and theirs and ours != theirs:
        shared["search"] = _without_reranker(shared["search"])
    return ConfigDocument(_merged(site.data, shared), {**defaults.locations, **site.locations})


def uses_services(document: ConfigDocument, env: Environment) -> bool:
    return any(_provider(document.data, name, env) not in embedded for name, embedded in _EMBEDDED.items())


def made_local(document: ConfigDocument, env: Environment) -> ConfigDocument:
    """Without all that needs a key or tells anyone. What is left out falls back on the embedded defaults."""
    dropped = {"alerts", "heartbeat", "prices"}
    if uses_services(document, env):
        dropped |= {"restructure", "store", "mirror"}
    if _provider(document.data, "embed", env) not in _EMBEDDED["embed"]:
        dropped.add("embed")
    data = {name: value for name, value in document.data.items() if name not in dropped}
    if _reranker(data, env) == "pinecone":
        data["search"] = _without_reranker(data["search"])
    for name, needs_a_model in (("fetch", "judge"), ("extract", "images"), ("budget", "usd_per_run")):
        if isinstance(data.get(name), Mapping):
            data[name] = {key: value for key, value in data[name].items() if key != needs_a_model}
    return ConfigDocument(
        data, {key: location for key, location in document.locations.items() if dropped.isdisjoint(key[:1])}
    )


def _provider(data: Mapping[str, Any], name: str, env: Environment) -> object:
    section = data.get(name)
    if not isinstance(section, Mapping):
        return None
    if section.get("provider") is None:
        return "drive" if drive_folder_id(expand_known(str(section.get("folder")), env)) else None
    return word(expand_known(str(section["provider"]), env))


def _reranker(data: Mapping[str, Any], env: Environment) -> object:
    search = data.get("search")
    return _provider(search, "rerank", env) if isinstance(search, Mapping) else None


def _without_reranker(search: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in search.items() if key != "rerank"}


def _merged(ours: Mapping[str, Any], theirs: Mapping[str, Any]) -> dict[str, Any]:
    """Mappings merge, and the rest is replaced. Our keys come first, as the first category to match wins."""
    merged = {**ours, **{key: value for key, value in theirs.items() if key not in ours}}
    for key, value in ours.items():
        if isinstance(value, Mapping) and isinstance(theirs.get(key), Mapping):
            merged[key] = _merged(value, theirs[key])
    return merged
