"""Times the package and the command beside Google's package and ptars, and prints a table of ratios.

Usage: compare.py WIREVIEW [MEGABYTES [ROUNDS [WORK]...]], where WIREVIEW is the command.
"""

import collections
import functools
import gc
import io
import json
import math
import operator
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ptars
import pyarrow
import pyarrow.parquet
from google.protobuf import json_format, proto
from records import PROTO, Kind, kinds

BATCH = 8192
#: Google's dictionaries and JSON are so slow that all work on single messages takes only a tenth of the records.
SHARE = 10


@dataclass
class Work:
    name: str
    peer: str
    size: int
    ours: Callable[[], Any]
    theirs: Callable[[], Any]
    #: Turns a result of either into something that must be equal.
    essence: Callable[[Any], Any] = lambda result: result
    clock: Callable[[], float] = time.perf_counter


def processor_time() -> float:
    used = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    return sum(one.ru_utime + one.ru_stime for one in used)


def every_field(fields: list[Any]) -> Callable[[Any], Any]:
    """Reads all values of a message with these fields, with the same code for both libraries."""

    def reader(field: Any) -> Callable[[Any], Any]:
        get = operator.attrgetter(field.name)
        if field.message_type is None:
            return (lambda message: list(get(message))) if field.is_repeated else get
        inner = every_field(field.message_type.fields)
        if field.is_repeated:
            return lambda message: [inner(one) for one in get(message)]
        return lambda message: inner(get(message))

    readers = [reader(field) for field in fields]
    return lambda message: [read(message) for read in readers]


def messages(kind: Kind) -> Iterator[Work]:
    ours, googles, count = kind.ours, kind.googles, len(kind.records) // SHARE + 1
    records, fields = kind.records[:count], kind.fields[:count]
    dicts = [json_format.MessageToDict(googles.FromString(record)) for record in records]
    texts = [json.dumps(one, separators=(",", ":")) for one in dicts]
    two, every = operator.attrgetter(*kind.two_fields), every_field(googles.DESCRIPTOR.fields)
    parse, parse_googles = ours.parse, googles.FromString

    def work(name: str, inputs: list[Any], own: Callable[[Any], Any], other: Callable[[Any], Any]) -> Work:
        size = sum(map(len, records))
        return Work(name, "Google", size, lambda: map(own, inputs), lambda: map(other, inputs), list)

    yield work("`to_dict`", records, ours.to_dict, lambda data: json_format.MessageToDict(parse_googles(data)))
    yield work(
        "`from_dict`", dicts, ours.from_dict, lambda one: json_format.ParseDict(one, googles()).SerializeToString()
    )
    # Without an indent Google's package can use Python's encoder in C.
    printing = work(
        "`to_json`",
        records,
        lambda data: ours.to_json(data, indent=None),
        lambda data: json_format.MessageToJson(parse_googles(data), indent=None),
    )
    printing.essence = lambda printed: list(map(json.loads, printed))
    yield printing
    yield work(
        "`from_json`", texts, ours.from_json, lambda text: json_format.Parse(text, googles()).SerializeToString()
    )
    yield work("Parse, and two fields", records, lambda data: two(parse(data)), lambda data: two(parse_googles(data)))
    yield work(
        "Parse, and every field", records, lambda data: every(parse(data)), lambda data: every(parse_googles(data))
    )
    yield work("`build`", fields, lambda one: ours.build(**one), lambda one: googles(**one).SerializeToString())


def tables(kind: Kind, command: str, folder: Path) -> Iterator[Work]:
    descriptor, size = kind.googles.DESCRIPTOR, sum(map(len, kind.records))
    array = pyarrow.array(kind.records, pyarrow.binary())
    handler = ptars.HandlerPool([descriptor.file]).get_for_message(descriptor)

    def theirs(records: Any = array) -> Any:
        slices = (records.slice(start, BATCH) for start in range(0, len(records), BATCH))
        return pyarrow.Table.from_batches(handler.array_to_record_batch(one) for one in slices)

    def ours(select: list[str] | None = None) -> Any:
        return pyarrow.table(kind.ours.to_arrow(array, enum_numbers=True, select=select))

    two, schema = list(kind.two_fields), ours().schema
    yield Work("`to_arrow`", "ptars", size, ours, theirs, lambda table: table.cast(schema))
    yield Work(
        "`to_arrow`, two columns",
        "ptars, all columns",
        size,
        lambda: ours(two),
        theirs,
        lambda table: table.select(two),
    )

    stream, source, target = io.BytesIO(), folder / f"{kind.name}.pb", folder / "out.parquet"
    for record in kind.records:
        proto.serialize_length_prefixed(kind.googles.FromString(record), stream)
    source.write_bytes(stream.getvalue())

    def run_command() -> Path:
        flags = ["--delimited", "--enum-numbers", "-p", str(PROTO), "-m", kind.name]
        subprocess.run([command, "decode", source, *flags, "-o", target], check=True)
        return target

    def write_with_pyarrow() -> Path:
        pyarrow.parquet.write_table(pyarrow.Table.from_batches([handler.read_size_delimited_file(source)]), target)
        return target

    for name, clock in [("elapsed", time.perf_counter), ("processor", processor_time)]:
        yield Work(
            f"The command to Parquet, {name} time",
            "ptars and pyarrow",
            size,
            run_command,
            write_with_pyarrow,
            lambda path: pyarrow.parquet.read_table(path).cast(schema),
            clock,
        )


def measure(work: Work, rounds: int) -> tuple[float, float]:
    """Our megabytes a second, and the ratio, from the best of some rounds in turns."""
    if work.essence(work.ours()) != work.essence(work.theirs()):
        sys.exit(f"the results of {work.name} differ")

    def seconds(run: Callable[[], Any]) -> float:
        start = work.clock()
        # Each result is dropped before the next is made, as in a program that goes through a stream.
        if isinstance(results := run(), Iterator):
            collections.deque(results, maxlen=0)
        return max(work.clock() - start, 1e-9)

    own, other = map(min, zip(*[(seconds(work.ours), seconds(work.theirs)) for _ in range(rounds)], strict=True))
    return work.size / own / 1e6, other / own


def main(command: str, megabytes: str = "20", rounds: str = "5", *wanted: str) -> None:
    # Collecting would charge each library for the other's objects.
    gc.disable()
    rows: dict[tuple[str, str], list[tuple[float, float]]] = {}
    all_kinds = kinds(int(float(megabytes) * 1e6))
    with tempfile.TemporaryDirectory() as folder:
        for kind in all_kinds:
            for work in [*messages(kind), *tables(kind, command, Path(folder))]:
                if not wanted or any(part in work.name for part in wanted):
                    rows.setdefault((work.name, work.peer), []).append(measure(work, int(rounds)))
    row = functools.partial(print, sep=" | ", end=" |\n")
    row("| Work", "Peer", *(kind.name for kind in all_kinds), "Mean")
    print("|---|---|" + "--:|" * (len(all_kinds) + 1))
    for (name, peer), results in rows.items():
        mean = math.prod(ratio for _, ratio in results) ** (1 / len(results))
        row(f"| {name}", peer, *(f"{ratio:.2f}x ({speed:,.0f})" for speed, ratio in results), f"**{mean:.2f}x**")


if __name__ == "__main__":
    main(*sys.argv[1:])
