"""Compares wireview with Google's Python package, on random schemas and payloads.

`schemas` writes the schemas to FOLDER, and the descriptor set of those to generate code for
to FOLDER/generated.binpb. `payloads` asks the program READER, built from that set, and
exits with 1 if it disagrees with Google. The same seed gives the same schemas and payloads.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from google.protobuf import json_format
from google.protobuf.descriptor import Descriptor
from google.protobuf.descriptor_pb2 import DescriptorProto, FileDescriptorSet
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.message import DecodeError
from google.protobuf.message_factory import GetMessageClass

import schemas
from google_reading import Reading, read
from payloads import Writer
from tree import difference, tree

# Generated code takes long to compile, so most families are read only by reflection.
GENERATED_FAMILIES = 2
FAMILIES = 30


@dataclass
class Way:
    """One of the reader's ways to read."""

    # How it answers: with a "tree", the "hex" of an encoding, "json", or only a "verdict".
    form: str
    # Whether it knows the extensions. If not, it is held to a schema without them.
    has_extensions: bool
    # Whether it refuses a string that is not UTF-8, even where the schema allows one.
    needs_utf8: bool = True
    # Whether it also checks the extensions and strings that a later occurrence hides.
    checks_hidden: bool = True
    is_view: bool = True
    keeps_unknown: bool = True


WAYS = {
    "decode": Way("hex", False, is_view=False),
    "try_from": Way("hex", False, is_view=False),
    "accessors": Way("hex", False),
    "borrowed view to JSON": Way("json", False, keeps_unknown=False),
    "validate_with_extensions": Way("verdict", True),
    "view to JSON": Way("json", True, checks_hidden=False, keeps_unknown=False),
    "generated from JSON": Way("hex", True, keeps_unknown=False),
    "reflection": Way("tree", True, needs_utf8=False),
    "reflection to JSON": Way("json", True, checks_hidden=False, keeps_unknown=False),
    "reflection from JSON": Way("hex", True, keeps_unknown=False),
}


def write_schemas(folder: Path, seed: int, protoc: str) -> None:
    families = [schemas.family(seed, number) for number in range(FAMILIES)]
    for name, chosen in [
        ("all", families),
        ("generated", families[:GENERATED_FAMILIES]),
    ]:
        sources = {file: text for family in chosen for file, text in family.items()}
        for file, text in sources.items():
            (folder / file).write_text(text, encoding="utf-8")
        command = [protoc, f"-I{folder}", f"-o{folder / name}.binpb", *sources]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            sys.exit(done.stderr)


def load(path: Path, with_extensions: bool) -> tuple[DescriptorPool, list[str]]:
    """The types of a descriptor set, and the names of its outermost messages."""

    def strip(message: DescriptorProto) -> None:
        message.ClearField("extension")
        for inner in message.nested_type:
            strip(inner)

    pool, names = DescriptorPool(), []
    for file in FileDescriptorSet.FromString(path.read_bytes()).file:
        names += [f"{file.package}.{message.name}" for message in file.message_type]
        if not with_extensions:
            file.ClearField("extension")
            for message in file.message_type:
                strip(message)
        pool.Add(file)
    return pool, names


def judge(
    way: Way, outcome: dict[str, Any], reading: Reading, message_type: Descriptor
) -> str:
    """Says "accepted" or "refused" if both did, "excused" if they may differ, or else the fault."""
    is_refused = "error" in outcome
    if reading.has_odd_entry or (
        reading.has_incomplete_entry and way.is_view and is_refused
    ):
        return "excused"
    is_unfit = way.needs_utf8 and reading.has_raw_string
    if reading.message is None or not reading.is_accepted() or is_unfit:
        if is_refused:
            return "refused"
        return (
            "wireview accepts what it must refuse" if way.checks_hidden else "excused"
        )
    if is_refused:
        return f"wireview refuses what Google accepts: {outcome['error']}"
    if way.form == "verdict":
        return "accepted"

    ours = outcome["value"]
    if way.form != "tree":
        message = GetMessageClass(message_type)()
        try:
            if way.form == "json":
                json_format.Parse(ours, message)
            else:
                message.ParseFromString(bytes.fromhex(ours))
        except (DecodeError, json_format.ParseError) as error:
            return f"Google cannot read wireview's output: {error}"
        ours = tree(message, with_unknown=True)
    theirs = tree(reading.message, way.keeps_unknown)
    return "accepted" if ours == theirs else difference(ours, theirs)


def compare(folder: Path, seed: int, program: str, count: int) -> bool:
    full, everything = load(folder / "all.binpb", with_extensions=True)
    bare, _ = load(folder / "all.binpb", with_extensions=False)
    _, generated = load(folder / "generated.binpb", with_extensions=True)
    pools = {True: full, False: bare}
    verdicts: Counter[tuple[str, str]] = Counter()
    faults = 0
    command = [program, str(folder / "all.binpb")]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as reader:
        assert reader.stdin and reader.stdout
        for number in range(count):
            rng = Random(f"payloads {seed} {number}")
            name = rng.choice(everything if number % 3 == 0 else generated)
            types = {
                key: pool.FindMessageTypeByName(name) for key, pool in pools.items()
            }
            payload = Writer(rng).payload(types[True])
            readings = {key: read(found, payload) for key, found in types.items()}
            request = {"message": name, "hex": payload.hex()}
            whole = readings[True]
            if (
                whole.message is not None
                and whole.is_accepted()
                and not whole.has_raw_string
            ):
                request["json"] = json_format.MessageToJson(whole.message, indent=None)

            case = f"seed {seed}, payload {number}, {name} {payload.hex()}"
            print(json.dumps(request), file=reader.stdin, flush=True)
            if not (reply := reader.stdout.readline()):
                sys.exit(f"the reader stopped at {case}")
            for way_name, outcome in json.loads(reply).items():
                way = WAYS[way_name]
                verdict = judge(
                    way,
                    outcome,
                    readings[way.has_extensions],
                    types[way.has_extensions],
                )
                if verdict in ("accepted", "refused", "excused"):
                    verdicts[way_name, verdict] += 1
                else:
                    faults += 1
                    print(f"{way_name}: {verdict}\n  {case}")
            if faults >= 20:
                return False
    return report(verdicts, count) and faults == 0


def report(verdicts: Counter[tuple[str, str]], count: int) -> bool:
    """Prints the totals, and says whether every way was really put to the test."""
    is_covered = True
    for name in WAYS:
        accepted, refused, excused = (
            verdicts[name, v] for v in ("accepted", "refused", "excused")
        )
        print(f"{name}: {accepted} equal, {refused} refused by both, {excused} excused")
        is_refusable = not name.endswith("from JSON")
        if (
            accepted < count / 4
            or excused > count / 10
            or (is_refusable and refused < count / 20)
        ):
            print("  too few of the payloads tested this")
            is_covered = False
    return is_covered


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["schemas", "payloads"])
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "program", help="protoc for `schemas`, and READER for `payloads`"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=10_000, help="how many payloads")
    args = parser.parse_args()
    if args.step == "schemas":
        write_schemas(args.folder, args.seed, args.program)
    elif not compare(args.folder, args.seed, args.program, args.count):
        sys.exit(1)


if __name__ == "__main__":
    main()
