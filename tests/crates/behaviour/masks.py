"""Answers questions about field masks with Google's Python package, for tests/all/masks.rs.

Usage: masks.py DESCRIPTOR_SET QUESTIONS

Questions and answers are lines of JSON, with messages as lists of bytes. A question without
paths gets random ones.
"""

import json
import random
import sys
from pathlib import Path
from typing import Any

from google.protobuf import descriptor_pb2, message_factory
from google.protobuf.field_mask_pb2 import FieldMask
from google.protobuf.message import Message


def random_path(rng: random.Random, source: Message, destination: Message) -> str:
    """Mostly a valid path, and mostly to a field that one of the messages has."""
    fields: list[Any] = [field for side in (source, destination) for field, _ in side.ListFields()]
    if not fields or rng.random() < 0.3:
        fields = list(source.DESCRIPTOR.fields)
    field = rng.choice(fields)
    name: str = field.name
    if rng.random() < 0.03:
        oneofs = [oneof.name for oneof in source.DESCRIPTOR.oneofs]
        odd = ["", "*", f"{name}.", f"{name}.key", f"{name}.id", field.json_name]
        return rng.choice(odd + oneofs)
    if field.message_type and not field.is_repeated and rng.random() < 0.6:
        inner = random_path(rng, getattr(source, name), getattr(destination, name))
        return f"{name}.{inner}"
    return name


def answer(rng: random.Random, kind: type[Message], question: dict[str, Any]) -> dict[str, Any]:
    def read(side: str) -> Message:
        return kind.FromString(bytes(question[side]))

    def merged(destination: Message, messages: bool, repeated: bool) -> list[int]:
        mask.MergeMessage(read("source"), destination, messages, repeated)
        return list(destination.SerializePartialToString())

    paths = question.get("paths") or [
        random_path(rng, read("source"), read("destination")) for _ in range(rng.randint(1, 5))
    ]
    mask = FieldMask(paths=paths)
    descriptor: Any = kind.DESCRIPTOR
    valid = [FieldMask(paths=[path]).IsValidForDescriptor(descriptor) for path in paths]
    found: dict[str, Any] = {"paths": paths, "valid": valid}
    for side in ("source", "destination"):
        found[side] = list(read(side).SerializePartialToString())
    if all(valid):
        # The options in the order of the bits of a number, with that for messages lowest.
        options = [(bool(bits & 1), bool(bits & 2)) for bits in range(4)]
        found["updated"] = [merged(read("destination"), *option) for option in options]
        found["projected"] = merged(kind(), False, False)
    return found


def main() -> None:
    files = descriptor_pb2.FileDescriptorSet.FromString(Path(sys.argv[1]).read_bytes())
    kinds = message_factory.GetMessages(files.file)
    rng = random.Random(1)
    for line in Path(sys.argv[2]).read_text().splitlines():
        question = json.loads(line)
        print(json.dumps(answer(rng, kinds[question["type"]], question)))


if __name__ == "__main__":
    main()
