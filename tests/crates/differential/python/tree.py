"""A message as plain data, so that two can be compared and their difference shown.

A message is a dictionary from the numbers of the fields that are set to their values, and
from "unknown" to its unknown fields in wire order. A float is the bits of its double, and a
string is hex. `examples/reader/reflected.rs` makes the same.
"""

import json
import math
import struct
from collections.abc import Iterable
from typing import Any

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message
from google.protobuf.unknown_fields import UnknownFieldSet

from payloads import LEN, START_GROUP, is_map

Tree = dict[str, object]


def tree(message: Message, with_unknown: bool) -> Tree:
    def plain(value: object) -> object:
        if isinstance(value, Message):
            return tree(value, with_unknown)
        if isinstance(value, float):
            return (
                "NaN" if math.isnan(value) else int.from_bytes(struct.pack(">d", value))
            )
        if isinstance(value, int):
            return int(value)
        assert isinstance(value, str | bytes)
        return (value.encode() if isinstance(value, str) else value).hex()

    def whole(field: FieldDescriptor, value: Any) -> object:
        if is_map(field):
            return {json.dumps(plain(key)): plain(item) for key, item in value.items()}
        return [plain(item) for item in value] if field.is_repeated else plain(value)

    found = {
        str(field.number): whole(field, value) for field, value in message.ListFields()
    }
    # upb lists a repeated extension even if it is empty.
    found = {number: value for number, value in found.items() if value != []}
    if with_unknown and len(fields := UnknownFieldSet(message)):
        declared: Iterable[Any] = message.DESCRIPTOR.fields
        maps = [field.number for field in declared if is_map(field)]
        found["unknown"] = unknown(fields, maps)
    return found


def unknown(fields: Any, maps: list[int]) -> list[object]:
    """The fields of an `UnknownFieldSet`, whose type stub does not let it be iterated."""
    found: list[object] = []
    for field in fields:
        number, wire, value = field.field_number, field.wire_type, field.data
        if wire == LEN and number in maps:
            # upb encodes an entry anew when it puts one among the unknown fields.
            found.append([number, "entry"])
        elif wire == START_GROUP:
            found.append([number, wire, unknown(value, [])])
        else:
            found.append([number, wire, value.hex() if wire == LEN else value])
    return found


def difference(ours: object, theirs: object, path: str = "") -> str:
    """Where two unequal trees first differ."""
    if isinstance(ours, list) and isinstance(theirs, list):
        ours, theirs = dict(enumerate(ours)), dict(enumerate(theirs))
    if isinstance(ours, dict) and isinstance(theirs, dict):
        key = next(key for key in [*ours, *theirs] if ours.get(key) != theirs.get(key))
        return difference(ours.get(key), theirs.get(key), f"{path}/{key}")
    return f"at {path}, wireview has {ours} and Google {theirs}"
