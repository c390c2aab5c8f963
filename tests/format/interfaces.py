"""What programs depend on besides the API, as JSON: commands, settings, levels, Python names and stored models."""

import inspect
import re
from importlib import import_module
from pathlib import Path
from types import GenericAlias

import click
from pydantic.json_schema import models_json_schema

from chalicelib.games import GAMES
from chalicelib.jobs.kinds import job_kinds
from chalicelib.kinds import all_kinds
from chalicelib.local.cli import main
from chalicelib.settings import PREFIX, Settings
from chalicelib.store.documents import Composite
from chalicelib.store.due import TASKS
from infra import cli as infra_cli

ROOT = Path(__file__).parents[2]
MANUAL = ROOT / "docs/programmers/python.md"


def interfaces():
    return {"commands": commands(), "settings": settings(), "levels": levels(), "python": python(), "stored": stored()}


def levels():
    """The engine's levels at each game, as a JSON Schema."""
    fields = {name: {"type": "integer", "minimum": 1, "maximum": game.top_level} for name, game in GAMES.items()}
    return {"type": "object", "properties": fields}


def commands():
    """`package` and `deploy` hand their arguments to the commands of infra/."""
    found = main.commands | {"package": infra_cli.package, "deploy": infra_cli.deploy, "kingscourt": main}
    return {"type": "object", "properties": {name: command_schema(command) for name, command in found.items()}}


def command_schema(command):
    """A command line as a JSON Schema, with a field for each flag and each place of an argument."""
    fields, required = {}, []
    arguments = [param for param in command.params if isinstance(param, click.Argument)]
    for param in command.params:
        info = param.to_info_dict()
        names = [f"argument {arguments.index(param) + 1}"] if param in arguments else param.opts + param.secondary_opts
        schema = {
            "type": "flag" if info.get("is_flag") else info["type"]["param_type"].removesuffix("Range"),
            "enum": list(info["type"].get("choices", ())) or None,
            "minimum": info["type"].get("min"),
            "maximum": info["type"].get("max"),
            "default": info["default"],
        }
        names += [f"${param.envvar}"] if param.envvar else []
        fields |= {name: {key: value for key, value in schema.items() if value is not None} for name in names}
        required += names[:1] if param.required else []
    return {"type": "object", "properties": fields, "required": required}


def settings(model=Settings):
    schema = model.model_json_schema()
    return {
        "type": "object",
        "properties": {PREFIX + name.upper(): field for name, field in schema["properties"].items()},
        "required": [PREFIX + name.upper() for name in schema.get("required", [])],
    }


def stored():
    """The model of each kind of item and job, under a name that the stored format fixes."""
    models = {item_name(kind): kind.model for kind in all_kinds() if kind.model}
    models |= {f"job {kind}": TASKS[kind] for kind in sorted(job_kinds())}
    references, whole = models_json_schema([(model, "validation") for model in dict.fromkeys(models.values())])
    for model in set(models.values()) & set(Composite.__subclasses__()):  # its parts are stored flat
        fields = whole["$defs"][model.__name__]["properties"]
        for part in model.part_names:
            fields |= whole["$defs"][fields.pop(part)["$ref"].rpartition("/")[2]]["properties"]
    named = {name: references[model, "validation"] for name, model in models.items()}
    return whole | {"type": "object", "properties": named}


def item_name(kind):
    return f"{kind.partition.partition('#')[0]} {kind.prefix}".strip()


def public_names():
    """By module, the names in the first column of the manual's tables."""
    sections = re.findall(r"^## `kingscourt\.([\w.]+)`\n(.*?)(?=^## |\Z)", MANUAL.read_text(), re.MULTILINE | re.DOTALL)
    return {
        module: [name for cell in re.findall(r"^\| (`.*?) \|", text, re.MULTILINE) for name in _names_in(cell)]
        for module, text in sections
    }


def _names_in(cell):
    """In "`Move.path`, `.origin`" the second belongs to the class of the first."""
    names = re.findall(r"`([\w.]+)[^`]*`", cell)
    return [names[0].partition(".")[0] + name if name.startswith(".") else name for name in names]


def python():
    return {
        f"{module}.{name}": describe(import_module(f"chalicelib.{module}"), name)
        for module, names in public_names().items()
        for name in names
    }


def describe(module, dotted):
    owner, _, name = dotted.rpartition(".")
    holder = getattr(module, owner) if owner else module
    if owner and name in getattr(holder, "__annotations__", ()):
        return {"kind": "attribute"}
    value = getattr(holder, name)
    if isinstance(value, property):
        return {"kind": "attribute"}
    if inspect.isclass(value):
        return {"kind": "class", "bases": [base.__name__ for base in value.__mro__ if issubclass(base, Exception)]}
    if not callable(value) or isinstance(value, GenericAlias):
        return {"kind": "constant", "value": str(value)}
    parameters = [
        {"name": each.name, "kind": each.kind.name}
        | ({} if each.default is each.empty else {"default": str(each.default)})
        for each in inspect.signature(value).parameters.values()
    ]
    return {"kind": "function", "parameters": parameters}
