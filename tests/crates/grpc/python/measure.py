"""Measures spans per second of server CPU, for the example receiver and its twin on prost."""

import argparse
import statistics
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

from server import ANY_PORT, EXPORT, Server

SCHEMAS = ["trimmed", "full"]
LIBRARIES = ["wireview", "prost"]
CALLS_IN_FLIGHT = 4


def count_spans(batch: bytes) -> Counter[str]:
    """The counts that every server must arrive at, by Google's parser."""
    otlp = import_module("opentelemetry.proto.collector.trace.v1.trace_service_pb2")
    counts: Counter[str] = Counter()
    for process in otlp.ExportTraceServiceRequest.FromString(batch).resource_spans:
        attributes = {pair.key: pair.value for pair in process.resource.attributes}
        service = attributes["service.name"].string_value
        counts[service] += sum(len(library.spans) for library in process.scope_spans)
    return counts


def measure(program: Path, name: str, batch: bytes, calls: int) -> float:
    """Sends `batch` to a new server `calls` times. Gives its spans per CPU second."""
    with Server(program, name, ANY_PORT) as server:
        export = server.channel.unary_unary(EXPORT)  # type: ignore[var-annotated]
        with ThreadPoolExecutor(CALLS_IN_FLIGHT) as pool:
            list(pool.map(lambda _: export(batch, timeout=60), range(calls)))
        counts, seconds = server.stop()
    expected = {service: n * calls for service, n in count_spans(batch).items()}
    if counts != expected:
        raise SystemExit(f"{name} counted {counts}, not {expected}")
    return sum(counts.values()) / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the `contender` binary")
    parser.add_argument("batch", type=Path, help="an ExportTraceServiceRequest")
    parser.add_argument("--calls", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    batch = options.batch.read_bytes()

    names = [f"{library}-{schema}" for schema in SCHEMAS for library in LIBRARIES]
    rates: dict[str, list[float]] = {name: [] for name in names}
    for _ in range(options.rounds):
        for name in names:
            rates[name].append(measure(options.program, name, batch, options.calls))

    print(f"{len(batch):,} bytes and {count_spans(batch).total():,} spans a call")
    for schema in SCHEMAS:
        ours, theirs = (rates[f"{library}-{schema}"] for library in LIBRARIES)
        ratios = [a / b for a, b in zip(ours, theirs, strict=True)]
        print(
            f"{schema}: wireview {statistics.median(ours):,.0f},"
            f" prost {statistics.median(theirs):,.0f} spans per CPU second;"
            f" {statistics.median(ratios):.2f}x ({min(ratios):.2f} to {max(ratios):.2f})"
        )


if __name__ == "__main__":
    main()
