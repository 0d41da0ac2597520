"""What Google's parser makes of a payload, and what `docs/differences.md` excuses in it."""

from collections.abc import Iterator
from dataclasses import dataclass

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass

from payloads import (
    END_GROUP,
    I32,
    I64,
    LEN,
    START_GROUP,
    VARINT,
    all_fields,
    is_map,
    wire_type,
)


@dataclass
class Reading:
    # None if the payload is malformed.
    message: Message | None
    # A string is not UTF-8, where the schema allows that. Generated types refuse it.
    has_raw_string: bool = False
    # A map entry may hold an unknown field, for which upb sets it aside while C++ and
    # wireview keep it. Or its key is not UTF-8, and Python cannot give it.
    has_odd_entry: bool = False
    # A map entry lacks a required field. Views refuse that even if a later entry replaces it.
    has_incomplete_entry: bool = False

    def is_accepted(self) -> bool:
        # Python's parser leaves this check to its caller.
        return self.message is not None and self.message.IsInitialized()


def read(message_type: Descriptor, payload: bytes) -> Reading:
    try:
        reading = Reading(GetMessageClass(message_type).FromString(payload))
    except DecodeError:
        return Reading(None)
    survey(message_type, payload, reading)
    return reading


def survey(message_type: Descriptor, payload: bytes, reading: Reading) -> None:
    """Looks at every occurrence of every field, also those that a later one hides."""
    fields = {field.number: field for field in all_fields(message_type)}
    is_entry, enum_values = message_type.GetOptions().map_entry, 0
    for number, wire, value in records(payload):
        field = fields.get(number)
        if field is None or wire != wire_type(field):
            reading.has_odd_entry |= is_entry
        elif field.type == FieldDescriptor.TYPE_STRING:
            is_raw = value.decode(errors="ignore").encode() != value
            reading.has_raw_string |= is_raw
            reading.has_odd_entry |= is_raw and is_entry and number == 1
        elif field.enum_type and field.enum_type.is_closed:
            # To upb, an undeclared number is an unknown field even if another overrides it.
            enum_values += 1
            reading.has_odd_entry |= is_entry and enum_values > 1
        elif field.message_type:
            survey(field.message_type, value, reading)
            if is_map(field):
                reading.has_incomplete_entry |= is_incomplete(field.message_type, value)


def is_incomplete(entry_type: Descriptor, entry: bytes) -> bool:
    value_type = entry_type.fields_by_number[2].message_type
    fragments = [
        value for number, wire, value in records(entry) if (number, wire) == (2, LEN)
    ]
    return value_type is not None and not (
        GetMessageClass(value_type).FromString(b"".join(fragments)).IsInitialized()
    )


def records(payload: bytes) -> Iterator[tuple[int, int, bytes]]:
    """The number, wire type and contents of each field of a well-formed message."""
    at = 0

    def varint() -> int:
        nonlocal at
        start = at
        while payload[at] >= 0x80:
            at += 1
        at += 1
        return sum((byte & 0x7F) << 7 * n for n, byte in enumerate(payload[start:at]))

    # Where the contents of each open group start.
    groups: list[int] = []
    while at < len(payload):
        before = at
        number, wire = divmod(varint(), 8)
        length = varint() if wire == LEN else {I32: 4, I64: 8}.get(wire, 0)
        start, at = at, at + length
        end = at
        if wire == VARINT:
            varint()
        elif wire == START_GROUP:
            groups.append(at)
        elif wire == END_GROUP:
            wire, start, end = START_GROUP, groups.pop(), before
        if not groups:
            yield number, wire, payload[start:end]
