"""The public interface as lines of text: commands, flags, site-file keys, routes and Python names."""

import inspect
from typing import Literal, get_args, get_origin
from unittest import mock

import typer
from fastapi import FastAPI
from fastapi.routing import iter_route_contexts
from pydantic import BaseModel

import ingest
from ingest.cli.main import app
from ingest.config.schema import SiteConfig
from ingest.server.application import build_application


def interface():
    commands = _commands("ingest", typer.main.get_command(app))
    return {*commands, *_keys("", SiteConfig), *_routes(), *_python_names()}


def _commands(name, command):
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for position, argument in enumerate(arguments, 1):
        yield f"argument {name}: number {position} takes {'many' if argument.nargs == -1 else 'one'}"
    for option in (each for each in command.params if each not in arguments):
        value = "" if option.is_flag else " VALUE..." if option.multiple else " VALUE"
        yield from (f"flag {name} {flag}{value}" for flag in (*option.opts, *option.secondary_opts))
    yield f"command {name} requires {sum(each.required for each in command.params)}"
    for child_name, child in getattr(command, "commands", {}).items():
        yield from _commands(f"{name} {child_name}", child)


def _keys(path, annotation):
    if get_origin(annotation) is Literal:
        yield from (f"key {path}: {choice}" for choice in get_args(annotation))
    elif inspect.isclass(annotation) and issubclass(annotation, BaseModel):
        for name, field in annotation.model_fields.items():
            key = f"{path}.{field.alias or name}".lstrip(".")
            yield f"key {key}"
            yield from _keys(key, field.annotation)
    else:
        for inner in get_args(annotation):
            yield from _keys(path, inner)


def _routes():
    """The FastAPI object is behind middleware, and its OpenAPI description omits the dashboard."""
    with mock.patch.object(FastAPI, "setup", autospec=True, side_effect=FastAPI.setup) as setup:
        build_application(mock.MagicMock())
    (api,) = setup.call_args.args
    for route in iter_route_contexts(api.routes):
        yield from (f"route {method} {route.path}" for method in route.methods or ["MOUNT"])


def _python_names():
    for name in ingest.__all__:
        value = getattr(ingest, name)
        if inspect.isclass(value):
            yield from (f"python {name} is a {base.__name__}" for base in value.__mro__[1:-2])
            continue
        parameters = inspect.signature(value).parameters.values()
        yield f"python {name} requires {', '.join(p.name for p in parameters if p.default is p.empty)}"
        for position, p in enumerate(parameters, 1):
            place = "by name" if p.kind is p.KEYWORD_ONLY else f"as number {position}"
            yield f"python {name} takes {p.name} {place}"
