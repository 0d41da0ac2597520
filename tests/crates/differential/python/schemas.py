"""Random `.proto` files that protoc accepts.

Files come in families, with one of each syntax. A file uses and extends the types of
those before it in its family. Every name has a serial number, so no two clash.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from random import Random

MAX_NUMBER = 2**29 - 1
INTEGERS = [
    f"{kind}{bits}"
    for kind in ("int", "uint", "sint", "fixed", "sfixed")
    for bits in (32, 64)
]
KEYS = [*INTEGERS, "bool", "string", "string", "string"]
SCALARS = [*KEYS, "float", "double", "bytes"]
DEFAULTS = {"bool": "true", "string": '"é"', "bytes": r'"\377"', "float": "-inf"}
# Where a tag gets one byte longer, and the ends of what protobuf allows.
EDGES = [15, 16, 2047, 2048, 18_999, 20_000, 2**18, 2**25 - 1, 2**25, MAX_NUMBER]


@dataclass
class Enum:
    name: str
    values: dict[str, int]
    is_closed: bool


@dataclass
class Message:
    name: str
    # The numbers that are kept for extensions, and that none has yet.
    spare: list[int] = field(default_factory=list)


Type = str | Enum | Message


class File:
    """One file. It adds its types to `known`, which its family shares."""

    def __init__(
        self,
        rng: Random,
        syntax: str,
        serial: Iterator[int],
        known: list[Enum | Message],
    ) -> None:
        self.rng, self.syntax, self.serial, self.known = rng, syntax, serial, known
        self.package = f"p{next(serial)}"
        self.is_edition = not syntax.startswith("proto")
        # What the file's own features make of a field or an enum that says nothing.
        self.is_implicit = self.is_edition and rng.random() < 0.4
        self.is_closed = syntax == "proto2" or (self.is_edition and rng.random() < 0.4)

    def text(self, imports: list[str], widest: int) -> str:
        """The source, in which one message has about `widest` fields."""
        keyword = "edition" if self.is_edition else "syntax"
        lines = [f'{keyword} = "{self.syntax}";', f"package {self.package};"]
        lines += [f'import "{name}";' for name in imports]
        if self.is_edition:
            lines += [f"option features.{feature};" for feature in self.features()]
        lines += [self.enum() for _ in range(2)]
        widths = [self.rng.randint(0, 4), self.rng.randint(5, 18), widest]
        messages = [Message(f".{self.package}.M{next(self.serial)}") for _ in widths]
        self.known += messages
        for message, width in zip(messages, widths, strict=True):
            body = self.body(message, width)
            lines += [f"message {message.name.split('.')[-1]} {{", *body, "}"]
        return "\n".join([*lines, *self.extensions(self.package), ""])

    def features(self) -> Iterator[str]:
        if self.is_implicit:
            yield "field_presence = IMPLICIT"
        if self.is_closed:
            yield "enum_type = CLOSED"
        for feature in (
            "repeated_field_encoding = EXPANDED",
            "utf8_validation = NONE",
            "message_encoding = DELIMITED",
        ):
            if self.rng.random() < 0.25:
                yield feature

    def enum(self) -> str:
        name, is_closed, options = f"E{next(self.serial)}", self.is_closed, []
        if self.is_edition and self.rng.random() < 0.5:
            is_closed = not is_closed
            options.append(
                f"option features.enum_type = {'CLOSED' if is_closed else 'OPEN'};"
            )
        pool = [1, 2, 3, 5, 63, 64, 127, 128, 1000, -1, -(2**31), 2**31 - 1]
        numbers = self.rng.sample(pool, self.rng.randint(1, 6))
        if not is_closed or self.rng.random() < 0.6:
            numbers.insert(0, 0)
        if self.rng.random() < 0.2:
            numbers.append(self.rng.choice(numbers))
            options.append("option allow_alias = true;")
        values = {f"V{next(self.serial)}": number for number in numbers}
        self.known.append(Enum(f".{self.package}.{name}", values, is_closed))
        lines = [f"{value} = {number};" for value, number in values.items()]
        return " ".join([f"enum {name} {{", *options, *lines, "}"])

    def numbers(self, wanted: int) -> list[int]:
        """Field numbers: dense, with gaps or far apart, and not always in order."""
        style = self.rng.choice(["dense", "gaps", "sparse"])
        found: dict[int, None] = {}
        while len(found) < wanted:
            if style == "dense":
                number = len(found) + 1
            elif style == "gaps":
                number = self.rng.randint(1, 3 * wanted)
            elif self.rng.random() < 0.3:
                number = self.rng.choice(EDGES)
            else:
                number = self.rng.randrange(1, 2 ** self.rng.randint(1, 29))
            if not 19_000 <= number < 20_000:
                found[number] = None
        return (
            sorted(found)
            if self.rng.random() < 0.5
            else self.rng.sample(list(found), wanted)
        )

    def body(self, message: Message, width: int) -> list[str]:
        ranges = 0 if self.syntax == "proto3" else self.rng.choice([0, 4, 8])
        numbers = self.numbers(width + ranges)
        message.spare = self.rng.sample(numbers, ranges)
        numbers = [number for number in numbers if number not in message.spare]
        lines = [f"extensions {number};" for number in message.spare]
        while numbers:
            roll = self.rng.random()
            if roll < 0.07:
                size = self.rng.choice([1, 2, 3, 5, 20 if width > 50 else 4])
                members, numbers = numbers[:size], numbers[size:]
                fields = [
                    self.field(message.name, number, "oneof") for number in members
                ]
                lines += [f"oneof o{next(self.serial)} {{", *fields, "}"]
            elif roll < 0.2:
                lines.append(self.map(numbers.pop(0)))
            else:
                lines.append(self.field(message.name, numbers.pop(0), "message"))
        if self.rng.random() < 0.3:
            lines += self.extensions(message.name)
        return lines

    def extensions(self, scope: str) -> Iterator[str]:
        if self.syntax == "proto3":
            return
        for extendee in [known for known in self.known if isinstance(known, Message)]:
            while extendee.spare and self.rng.random() < 0.5:
                line = self.field(
                    f".{scope.lstrip('.')}", extendee.spare.pop(), "extend"
                )
                yield f"extend {extendee.name} {{ {line} }}"

    def type(self) -> Type:
        if self.rng.random() < 0.6:
            return self.rng.choice(SCALARS)
        found = self.rng.choice(self.known)
        if self.syntax == "proto3" and isinstance(found, Enum) and found.is_closed:
            return self.type()
        return found

    def map(self, number: int) -> str:
        value = self.type()
        # A map's enum must start at zero, and be open where presence is implicit.
        while isinstance(value, Enum) and (
            next(iter(value.values.values())) != 0
            or (value.is_closed and self.is_implicit)
        ):
            value = self.type()
        name = value if isinstance(value, str) else value.name
        return f"map<{self.rng.choice(KEYS)}, {name}> f{next(self.serial)} = {number};"

    def field(self, scope: str, number: int, place: str) -> str:
        """A field of a `message`, a `oneof` or an `extend` block."""
        kind = self.type()
        label = "optional"
        if place != "oneof" and self.rng.random() < 0.35:
            label = "repeated"
        elif place == "message" and self.syntax != "proto2" and self.rng.random() < 0.5:
            if isinstance(kind, str) or (isinstance(kind, Enum) and not kind.is_closed):
                label = "implicit"
        elif (
            place == "message" and self.syntax != "proto3" and self.rng.random() < 0.07
        ):
            # A required message could require itself, and then no payload would be valid.
            label = "optional" if isinstance(kind, Message) else "required"

        is_spelled = label == "repeated" or not (
            self.is_edition or place == "oneof" or label == "implicit"
        )
        start = f"{label} " if is_spelled else ""
        if self.syntax == "proto2" and scope.count(".") < 4 and self.rng.random() < 0.1:
            group = Message(f"{scope}.G{next(self.serial)}")
            body = " ".join(self.body(group, self.rng.randint(0, 4)))
            self.known.append(group)
            return f"{start}group {group.name.split('.')[-1]} = {number} {{ {body} }}"
        options = ", ".join(self.options(kind, label, place))
        name = kind if isinstance(kind, str) else kind.name
        end = f" [{options}];" if options else ";"
        return f"{start}{name} f{next(self.serial)} = {number}{end}"

    def options(self, kind: Type, label: str, place: str) -> Iterator[str]:
        def either(*choices: str) -> str:
            return self.rng.choice(choices)

        is_packable = not isinstance(kind, Message) and kind not in ("string", "bytes")
        if label == "repeated" and is_packable and self.rng.random() < 0.5:
            if self.is_edition:
                yield f"features.repeated_field_encoding = {either('PACKED', 'EXPANDED')}"
            else:
                yield f"packed = {either('true', 'false')}"
        has_presence = label in ("optional", "required")
        if has_presence and self.syntax != "proto3" and self.rng.random() < 0.2:
            if isinstance(kind, Enum):
                yield f"default = {either(*kind.values)}"
            elif isinstance(kind, str) and not (
                self.is_implicit and place != "message"
            ):
                yield f"default = {DEFAULTS.get(kind, '7')}"
        if not self.is_edition:
            return
        if place == "message" and label != "repeated" and not isinstance(kind, Message):
            presence = {
                "optional": "EXPLICIT",
                "implicit": "IMPLICIT",
                "required": "LEGACY_REQUIRED",
            }
            if label != ("implicit" if self.is_implicit else "optional"):
                yield f"features.field_presence = {presence[label]}"
        if kind == "string" and self.rng.random() < 0.3:
            yield f"features.utf8_validation = {either('VERIFY', 'NONE')}"
        if isinstance(kind, Message) and self.rng.random() < 0.4:
            yield f"features.message_encoding = {either('DELIMITED', 'LENGTH_PREFIXED')}"


def family(seed: int, number: int) -> dict[str, str]:
    """The sources of one family, by the names of their files."""
    rng = Random(f"schemas {seed} {number}")
    serial = count(number * 10_000)
    known: list[Enum | Message] = []
    sources: dict[str, str] = {}
    syntaxes = rng.sample(["proto2", "proto3", "2023", "2024"], 4)
    widths = rng.sample([17, 30, 66, 135], 4)
    for syntax, widest in zip(syntaxes, widths, strict=True):
        file = File(rng, syntax, serial, known)
        sources[f"{file.package}.proto"] = file.text(list(sources), widest)
    return sources
