"""Writes static/js/protocol.d.ts from the structs and type aliases in cosweep.protocol.

Run it after any change to the protocol: `uv run python scripts/protocol_types.py`.
"""

import importlib
import json
import pkgutil
from pathlib import Path
from typing import Any, get_args, get_origin

import msgspec
from msgspec import inspect

from cosweep import protocol
from cosweep.protocol.world import WorldCommand

TARGET = Path(__file__).parents[1] / "static" / "js" / "protocol.d.ts"

HEADER = "// Written by scripts/protocol_types.py from server/cosweep/protocol/. Do not edit.\n"
FOOTER = """\
export type Place = [row: number, col: number];

/** What a snapshot says besides its cells. A diff may replace any of it. */
export type GameState = Omit<Snapshot, "type" | "ack" | "board" | "owners">;

/** A finished round as its route sends it. */
export type Report = Record & { moves: Move[] };
"""

COMMANDS = get_args(protocol.Command | WorldCommand)

SCALARS = {
    inspect.AnyType: "unknown",
    inspect.RawType: "unknown",
    inspect.NoneType: "null",
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BytesType: "string",
    inspect.DateType: "string",
}


def spell(kind: inspect.Type) -> str:
    match kind:
        case inspect.Metadata():
            return spell(kind.type)
        case inspect.StructType():
            return kind.cls.__name__
        case inspect.UnionType():
            return " | ".join(dict.fromkeys(map(spell, kind.types)))
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, kind.values))
        case inspect.EnumType():
            return " | ".join(json.dumps(member.value) for member in kind.cls)
        case inspect.TupleType():
            return f"[{', '.join(map(spell, kind.item_types))}]"
        case inspect.CollectionType():
            item = spell(kind.item_type)
            return f"({item})[]" if "|" in item else f"{item}[]"
        case inspect.DictType():
            return f"{{ [key in {spell(kind.key_type)}]?: {spell(kind.value_type)} }}"
    return SCALARS[type(kind)]


def object_type(struct: type[msgspec.Struct]) -> str:
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    lines = [f'  {info.tag_field}: "{info.tag}";'] if info.tag else []
    from_a_page = struct.__module__ == protocol.Hello.__module__
    omits_defaults = from_a_page or struct.__struct_config__.omit_defaults
    defaults = {field.name: field.default for field in msgspec.structs.fields(struct)}
    for field in info.fields:
        optional = (
            defaults[field.name] is msgspec.UNSET
            or (omits_defaults and not field.required)
            or (field.name == "id" and struct in COMMANDS)  # added on sending
        )
        lines.append(f"  {field.encode_name}{'?' * optional}: {spell(field.type)};")
    return "\n".join([f"export type {struct.__name__} = {{", *lines, "};\n"])


def alias(name: str, meaning: Any) -> str:
    kind = inspect.type_info(meaning)
    if not isinstance(kind, inspect.UnionType):
        return f"export type {name} = {spell(kind)};\n"
    members = "".join(f"\n  | {spell(member)}" for member in kind.types)
    return f"export type {name} ={members};\n"


def declarations() -> str:
    found: dict[str, str] = {}
    for module in pkgutil.walk_packages(protocol.__path__, f"{protocol.__name__}."):
        for name, value in vars(importlib.import_module(module.name)).items():
            if name.startswith("_") or value is msgspec.Struct:
                continue
            if get_origin(value) is not None:
                text = alias(name, value)
            elif isinstance(value, type) and issubclass(value, msgspec.Struct):
                if not value.__module__.startswith(protocol.__name__):
                    continue
                name, text = value.__name__, object_type(value)
            else:
                continue
            if found.setdefault(name, text) != text:
                raise SystemExit(f"Two types in cosweep.protocol are called {name}.")
    return "\n".join([HEADER, *(found[name] for name in sorted(found)), FOOTER])


if __name__ == "__main__":
    TARGET.write_text(declarations(), "utf-8")
