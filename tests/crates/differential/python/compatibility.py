"""Holds `reflect::incompatibilities` to what Google's parser really reads.

For random pairs of schemas, Google's package writes messages by one and reads them by the other.
A pair must have a finding exactly if some message is refused, or read with other values.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from google.protobuf.descriptor import FieldDescriptor as F
from google.protobuf.message import DecodeError
from google.protobuf.message_factory import GetMessageClass

from compare import load
from schema_pairs import pair

PAIRS = 2000
MISMATCHES = 10
EDGES: dict[int, list[Any]] = {
    F.CPPTYPE_INT32: [0, 1, -1, 2**31 - 1, -(2**31)],
    F.CPPTYPE_INT64: [0, 1, -1, 2**63 - 1, -(2**63)],
    F.CPPTYPE_UINT32: [0, 1, 2**32 - 1],
    F.CPPTYPE_UINT64: [0, 1, 2**64 - 1],
    F.CPPTYPE_BOOL: [False, True],
    F.CPPTYPE_FLOAT: [0.0, 1.5],
    F.CPPTYPE_DOUBLE: [0.0, 1.5],
}


def is_map(field: Any) -> bool:
    return bool(field.message_type and field.message_type.GetOptions().map_entry)


def value(rng: Random, field: Any) -> Any:
    if field.message_type:
        return message(rng, field.message_type)
    if field.enum_type and field.enum_type.is_closed:
        return rng.choice(field.enum_type.values).number
    if field.type == F.TYPE_STRING:
        return rng.choice(["", "é"])
    if field.type == F.TYPE_BYTES:
        return rng.choice([b"", b"\xff"])
    return rng.choice(EDGES.get(field.cpp_type, EDGES[F.CPPTYPE_INT32]))


def message(rng: Random, descriptor: Any) -> Any:
    fields: dict[str, Any] = {}
    for field in descriptor.fields:
        count = range(rng.randint(0, 3))
        rivals = field.containing_oneof.fields if field.containing_oneof else []
        if is_map(field):
            key, item = field.message_type.fields
            fields[field.name] = {value(rng, key): value(rng, item) for _ in count}
        elif field.is_repeated:
            fields[field.name] = [value(rng, field) for _ in count]
        elif field.is_required or (
            rng.random() < 0.6 and not any(rival.name in fields for rival in rivals)
        ):
            fields[field.name] = value(rng, field)
    return GetMessageClass(descriptor)(**fields)


def values(owner: Any, field: Any) -> list[Any]:
    """What the field holds. The entries of a map come as messages."""
    held = getattr(owner, field.name)
    if is_map(field):
        entry: Any = GetMessageClass(field.message_type)
        return [entry(key=key, value=held[key]) for key in held]
    if field.is_repeated:
        return list(held)
    return [held] if not has_presence(field) or owner.HasField(field.name) else []


def has_presence(field: Any) -> bool:
    return bool(field.has_presence and not field.containing_type.GetOptions().map_entry)


def is_same(sent: Any, read: Any) -> bool:
    if hasattr(sent, "DESCRIPTOR"):
        if isinstance(read, bytes):
            return bool(type(sent).FromString(read) == sent)
        return hasattr(read, "DESCRIPTOR") and not any(misread(sent, read))
    if isinstance(sent, str) and isinstance(read, bytes):
        return sent.encode() == read
    return isinstance(sent, float) == isinstance(read, float) and bool(sent == read)


def misread(sent: Any, read: Any) -> Iterator[str]:
    """The names of the fields that both sides declare, and whose values differ."""
    for reader in read.DESCRIPTOR.fields:
        writer = sent.DESCRIPTOR.fields_by_number.get(reader.number)
        if writer is None:
            continue
        before, after = values(sent, writer), values(read, reader)
        was_sent = writer in [field for field, _ in sent.ListFields()]
        if not was_sent and not writer.containing_type.GetOptions().map_entry:
            if writer.is_repeated or reader.is_repeated or writer.message_type:
                continue
            # Where one side has no presence, an absent field is a value like any other.
            if has_presence(writer) == has_presence(reader) or reader.message_type:
                continue
            before, after = [getattr(sent, writer.name)], [getattr(read, reader.name)]
        if is_map(writer) or is_map(reader):
            pairs = [any(is_same(one, other) for other in after) for one in before]
        else:
            pairs = list(map(is_same, before, after))
        if len(before) != len(after) or not all(pairs):
            yield str(writer.name)


def damage(rng: Random, writer: Any, reader: Any, tries: int) -> set[str]:
    """The fields of the outer message that are misread, and "" if a message is refused."""
    found: set[str] = set()
    for _ in range(tries):
        sent = message(rng, writer)
        try:
            read = GetMessageClass(reader).FromString(sent.SerializeToString())
        except DecodeError:
            found.add("")
        else:
            found.update(misread(sent, read) if read.IsInitialized() else [""])
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("protoc")
    parser.add_argument("verdicts")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    folder, pairs = args.folder, [pair(args.seed, nth) for nth in range(PAIRS)]
    sources = {name: text for one in pairs for name, text in one.items()}
    for name, text in sources.items():
        (folder / name).write_text(text, encoding="utf-8")
    compiled = folder / "pairs.binpb"
    subprocess.run([args.protoc, f"-I{folder}", f"-o{compiled}", *sources], check=True)
    pool, _ = load(compiled, with_extensions=True)
    lines = subprocess.check_output([args.verdicts, compiled], text=True).splitlines()

    rng, failures, seen = Random(args.seed), 0, Counter[str]()
    for nth, line in zip(range(PAIRS), lines, strict=True):
        findings = json.loads(line)
        seen.update([mismatch for _, mismatch in findings] or ["none"])
        types = [pool.FindMessageTypeByName(f"{side}{nth}.M") for side in "wr"]
        found = damage(rng, types[0], types[1], 40)
        if findings and not found:
            found = damage(rng, types[0], types[1], 2000)
        # A nested type is reported once, under the first field that leads to it.
        named = {path.split(".")[0] for path, _ in findings}
        nested = {field.name for field in types[0].fields if field.message_type}
        if bool(findings) != bool(found) or found - named - nested - {""}:
            failures += 1
            print(f"w{nth}.proto, r{nth}.proto: {findings}, but Google misreads {found}")
    print(f"{PAIRS} pairs, {failures} wrong verdicts: {dict(seen)}")
    if failures or len(seen) <= MISMATCHES or seen["none"] < PAIRS / 5:
        sys.exit(1)


if __name__ == "__main__":
    main()
