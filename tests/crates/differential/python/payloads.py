"""Random encodings of a message, most of which no encoder would write."""

import struct
from random import Random

from google.protobuf.descriptor import Descriptor
from google.protobuf.descriptor import FieldDescriptor as Field

VARINT, I64, LEN, START_GROUP, END_GROUP, I32 = range(6)
MAX_DEPTH = 4
LETTERS = 'abcdefgh 0"\\\x00\x7féß中ก😀'
NOT_UTF8 = [b"\xff", b"\xc0\x80", b"\xed\xa0\x80", b"\xe4\xb8", b"\xf4\x90\x80\x80"]
FLOATS = [0.0, -0.0, 1.5, -2.25e10, 1e-40, float("inf"), float("-inf"), float("nan")]


def wire_type(field: Field) -> int:
    if field.type in (Field.TYPE_DOUBLE, Field.TYPE_FIXED64, Field.TYPE_SFIXED64):
        return I64
    if field.type in (Field.TYPE_FLOAT, Field.TYPE_FIXED32, Field.TYPE_SFIXED32):
        return I32
    if field.type in (Field.TYPE_STRING, Field.TYPE_BYTES, Field.TYPE_MESSAGE):
        return LEN
    return START_GROUP if field.type == Field.TYPE_GROUP else VARINT


def is_map(field: Field) -> bool:
    return field.message_type is not None and field.message_type.GetOptions().map_entry


def all_fields(message: Descriptor) -> list[Field]:
    """The fields and the extensions, in number order."""
    fields = [*message.fields, *message.file.pool.FindAllExtensions(message)]
    return sorted(fields, key=lambda field: field.number)


class Writer:
    """Writes one payload. Each has its own share of oddities, so some have none."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.oddity = rng.choice([0, 0.03, 0.1, 0.3])
        self.harm = rng.choice([0, 0, 0, 0.02])
        # How many more fields may be written, which keeps wide, deep messages small.
        self.budget = rng.choice([5, 30, 100, 250])

    def is_odd(self) -> bool:
        return self.rng.random() < self.oddity

    def is_harmed(self) -> bool:
        return self.rng.random() < self.harm

    def payload(self, message: Descriptor) -> bytes:
        data = self.message(message, 0)
        return self.corrupt(data) if self.rng.random() < 0.15 else data

    def corrupt(self, data: bytes) -> bytes:
        at = self.rng.randint(0, len(data))
        flipped = bytes(byte ^ 1 << self.rng.randrange(8) for byte in data[at : at + 1])
        return self.rng.choice(
            [
                data[:at],
                data[:at] + data[at + 1 :],
                data[:at] + flipped + data[at + 1 :],
                data[:at] + self.rng.randbytes(1) + data[at:],
            ]
        )

    def message(self, message: Descriptor, depth: int) -> bytes:
        records = self.records(message, depth)
        # Google's parsers differ on a map entry with an unknown field, so those are rare.
        is_spared = message.GetOptions().map_entry and self.rng.random() < 0.95
        while self.is_odd() and not is_spared:
            records.insert(
                self.rng.randint(0, len(records)), self.unknown(message, depth)
            )
        if self.is_odd() or self.is_odd():
            self.rng.shuffle(records)
        return b"".join(records)

    def records(self, message: Descriptor, depth: int) -> list[bytes]:
        fields = all_fields(message)
        if message.GetOptions().map_entry:
            chosen = [field for field in fields if not self.is_odd()]
        else:
            wanted = self.rng.choice([1, 3, 8, len(fields) if depth == 0 else 2])
            wanted = min(wanted, len(fields), max(self.budget, 0)) * (depth < MAX_DEPTH)
            some = self.rng.sample(fields, wanted)
            chosen = [
                f
                for f in fields
                if f in some or (f.is_required and not self.is_harmed())
            ]
        # Repeats split a message, override a number and make the members of a oneof compete.
        for field in chosen[:]:
            while self.is_odd():
                oneof = field.containing_oneof
                chosen.append(self.rng.choice(oneof.fields) if oneof else field)
        self.budget -= len(chosen)
        return [record for field in chosen for record in self.field(field, depth)]

    def field(self, field: Field, depth: int) -> list[bytes]:
        wire = wire_type(field)
        if field.is_repeated and wire in (VARINT, I32, I64) and self.rng.random() < 0.6:
            count = self.rng.choice([0, 1, 2, 7, 8, 9, 17, 33, 70])
            run = b"".join(self.value(field, depth) for _ in range(count))
            return [self.record(field.number, LEN, run)]
        count = self.rng.randint(1, 3) if field.is_repeated else 1
        values = [self.value(field, depth) for _ in range(count)]
        if field.message_type and not field.is_repeated and self.is_odd():
            # Only together do these fragments have the required fields.
            records = self.records(field.message_type, depth + 1)
            cut = self.rng.randint(0, len(records))
            values = [b"".join(records[:cut]), b"".join(records[cut:])]
        return [self.record(field.number, wire, value) for value in values]

    def value(self, field: Field, depth: int) -> bytes:
        """One value, without a tag or a length."""
        if field.message_type:
            return self.message(field.message_type, depth + 1)
        if field.enum_type and not self.is_odd():
            return self.varint(self.rng.choice(field.enum_type.values).number, 10)
        if field.type == Field.TYPE_STRING:
            length = self.rng.choice([0, 1, 1, 2, 7, 8, 16, 31, 33, 130])
            letters = LETTERS[: self.rng.choice([2, 10, len(LETTERS)])]
            text = "".join(self.rng.choices(letters, k=length)).encode()
            at = self.rng.randint(0, len(text))
            return text[:at] + self.rng.choice(NOT_UTF8) * self.is_harmed() + text[at:]
        if (
            field.type in (Field.TYPE_FLOAT, Field.TYPE_DOUBLE)
            and self.rng.random() < 0.5
        ):
            form = "<f" if field.type == Field.TYPE_FLOAT else "<d"
            return struct.pack(form, self.rng.choice(FLOATS))
        return self.any_value(wire_type(field))

    def any_value(self, wire: int) -> bytes:
        if wire != VARINT:
            return self.rng.randbytes(
                {I32: 4, I64: 8}.get(wire, self.rng.randint(0, 9))
            )
        bits = self.rng.choice([0, 1, 2, 7, 7, 8, 14, 21, 28, 31, 32, 35, 56, 63, 64])
        number = self.rng.choice([self.rng.getrandbits(bits), 2**bits - 1, 2**bits])
        return self.varint(-number if self.rng.random() < 0.1 else number, 10)

    def unknown(self, message: Descriptor, depth: int) -> bytes:
        """A field of any wire type. Its number may be declared, even for that wire type."""
        numbers = [field.number for field in all_fields(message)]
        number = self.rng.randrange(1, 2 ** self.rng.choice([4, 8, 29]))
        if numbers and self.rng.random() < 0.4:
            number = self.rng.choice(numbers)
        wire = self.rng.choice([VARINT, I64, LEN, START_GROUP, I32])
        if wire != START_GROUP:
            return self.record(number, wire, self.any_value(wire))
        count = self.rng.randint(0, 2) * (depth < MAX_DEPTH)
        inside = b"".join(self.unknown(message, depth + 1) for _ in range(count))
        return self.record(number, wire, inside)

    def record(self, number: int, wire: int, value: bytes) -> bytes:
        tag = self.varint(number << 3 | wire, 5)
        if wire == START_GROUP:
            return tag + value + self.varint(number << 3 | END_GROUP, 5)
        if wire != LEN:
            return tag + value
        # Damage inside a length that fits it is the kind that a lazy reader meets late.
        value = self.corrupt(value) if self.is_harmed() else value
        return tag + self.varint(len(value), 5) + value

    def varint(self, number: int, longest: int) -> bytes:
        number %= 2**64
        length = max(1, (number.bit_length() + 6) // 7)
        if self.rng.random() < self.oddity / 4:
            length = self.rng.randint(length, max(length, longest))
        more = [0x80] * (length - 1) + [0]
        return bytes(number >> 7 * at & 0x7F | bit for at, bit in enumerate(more))
