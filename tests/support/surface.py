"""Cosweep's public surface as lines of text, each a fact that a program may rely on.

`python -m tests.support.surface` prints them for whichever Cosweep it imports.
"""

import dataclasses
import enum
import importlib
import inspect
from typing import get_args

import msgspec
import typer

from cosweep import cli, protocol
from cosweep.client import Mirror

PACKAGES = ("cosweep", "cosweep.client", "cosweep.solver", "cosweep.formats")
SPECIAL_METHODS = ("__init__", "__getitem__")
MADE_BY_FUNCTIONS = ("Client", "Analysis")  # by `join` and `analyse`, from private parts
SNAPSHOT = """{
    "type": "snapshot", "seq": 1, "round": 1, "deal": "d", "status": "ongoing", "board": "##",
    "lives": 1, "mines_left": 1, "safe_left": 1, "started_at": null, "ended_at": null,
    "settings": {"difficulty": null, "rows": 1, "cols": 2, "mines": 1, "first_click": "any",
        "lives": 1, "flags": true, "no_guess": false, "hints": true, "public": false,
        "custom": true},
    "players": [], "owners": [], "locked": false, "halted": false, "result": null
}"""


def surface():
    return {*_names(), *_mirror(), *_messages(), *_command_line()}


def _names():
    for package in map(importlib.import_module, PACKAGES):
        for name in package.__all__:
            path, value = f"{package.__name__}.{name}", getattr(package, name)
            yield path
            if inspect.isclass(value):
                yield from _class(path, value)
            elif inspect.isfunction(value):
                yield from _function(path, value)
            else:
                for option in get_args(value):
                    yield f"{path} admits {getattr(option, '__name__', option)}"


def _class(path, cls):
    for base in cls.__mro__[1:-1]:
        if not base.__name__.startswith("_") and issubclass(base, Exception):
            yield f"{path} extends {base.__name__}"
    if issubclass(cls, enum.Enum):
        yield from (f"{path}.{member.name} = {member.value!r}" for member in cls)
        return
    fields = getattr(cls, "_fields", ()) or getattr(cls, "__struct_fields__", ())
    if dataclasses.is_dataclass(cls):
        fields = [field.name for field in dataclasses.fields(cls)]
    yield from (f"{path}.{field} is field {place}" for place, field in enumerate(fields))
    if issubclass(cls, tuple):
        yield f"{path} has length {len(fields)}"
    ours = [base for base in cls.__mro__ if base.__module__.startswith("cosweep")]
    for name in {name for base in ours for name in vars(base)}:
        private = name.startswith("_") and name not in SPECIAL_METHODS
        if private or (name == "__init__" and cls.__name__ in MADE_BY_FUNCTIONS):
            continue
        yield f"{path}.{name}"
        if inspect.isfunction(member := getattr(cls, name)) or inspect.ismethod(member):
            yield from _function(f"{path}.{name}", member)


def _function(path, function):
    parameters = inspect.signature(function).parameters.values()
    for place, parameter in enumerate(parameters):
        kind = parameter.kind.description
        where = f"{kind} {place}" if kind.startswith("positional") else kind
        default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
        yield f"{path}({parameter.name}{default}) is {where}"
    needed = [p.name for p in parameters if p.default is p.empty and "VAR" not in p.kind.name]
    awaited = ", and is awaited" if inspect.iscoroutinefunction(function) else ""
    yield f"{path} needs only ({', '.join(needed)}){awaited}"


def _mirror():
    mirror = Mirror(msgspec.json.decode(SNAPSHOT, type=protocol.Snapshot))
    return (f"cosweep.client.Mirror.{name}" for name in dir(mirror) if name[0] != "_")


def _messages():
    """The structs on the wire, some of which the client hands out."""
    sent = protocol.Hello | protocol.Command | protocol.Signal | protocol.Settings
    received = protocol.ServerMessage | protocol.Created | protocol.Lobby | protocol.Failure
    for direction, kinds in (("sent", sent), ("received", received)):
        for schema in msgspec.json.schema_components(get_args(kinds))[1].values():
            fields = schema["properties"]
            name = fields["type"]["enum"][0] if "type" in fields else schema["title"]
            yield from (f"{direction} {name}.{field}" for field in fields)
            if direction == "sent":
                yield f"sent {name} needs only ({', '.join(sorted(schema['required']))})"


def _command_line():
    for name in cli.COMMANDS:
        command = typer.main.get_command(cli._app(name)).commands[name]
        yield f"cosweep {name}"
        arguments = [one for one in command.params if one.param_type_name == "argument"]
        yield from (f"cosweep {name} takes argument {place}" for place in range(len(arguments)))
        yield f"cosweep {name} needs {sum(one.required for one in command.params)} arguments"
        for option in command.params:
            if option not in arguments:
                value = "" if option.is_flag else " VALUE"
                spellings = (*option.opts, *option.secondary_opts)
                yield from (f"cosweep {name} {spelling}{value}" for spelling in spellings)


if __name__ == "__main__":
    print(*sorted(surface()), sep="\n")
