"""Seeded records that do not repeat, and each library's type for them."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

import wireview

PROTO = Path(__file__).with_name("records.proto")
Fields = dict[str, Any]

_SYLLABLES = [first + second for first in "bcdfghklmnprstvz" for second in "aeiou"]
_WORDS = ["".join(random.Random(nth).choices(_SYLLABLES, k=2 + nth % 3)) for nth in range(2000)]
_KEYS = [f"{_WORDS[nth % 7]}.{_WORDS[nth]}" for nth in range(40)]


def _event(dice: random.Random) -> Fields:
    return {
        "id": dice.getrandbits(40),
        "time": {"seconds": 1_700_000_000 + dice.getrandbits(20), "nanos": dice.randrange(10**6) * 1000},
        "kind": dice.choice([0, 0, 0, 1, 1, 2, 3]),
        "user": f"user-{dice.getrandbits(20)}",
        "session": dice.randbytes(8).hex(),
        "url": "/" + "/".join(dice.choices(_WORDS, k=dice.randint(1, 6))),
        "country": dice.choice(["US", "DE", "IN", "BR", "JP"]),
        "status": dice.choice([200, 200, 200, 302, 404]),
        "bytes": dice.getrandbits(dice.randint(6, 20)),
        "price": dice.choice([0, dice.randrange(10_000) / 100]),
        "mobile": dice.random() < 0.6,
        "campaign": dice.choice([None, None, dice.choice(_WORDS)]),
    }


def _attributes(dice: random.Random, most: int) -> list[Fields]:
    def scalar() -> Fields:
        text = {"string_value": "-".join(dice.choices(_WORDS, k=dice.randint(1, 3)))}
        others: list[Fields] = [
            {"int_value": dice.getrandbits(14)},
            {"bool_value": True},
            {"double_value": dice.random()},
        ]
        return text if dice.random() < 0.7 else dice.choice(others)

    return [{"key": key, "value": scalar()} for key in dice.sample(_KEYS, dice.randint(most // 4, most))]


def _span(dice: random.Random) -> Fields:
    start = 1_700_000_000 * 10**9 + dice.getrandbits(44)
    return {
        "trace_id": dice.randbytes(16),
        "span_id": dice.randbytes(8),
        "parent_span_id": dice.randbytes(dice.choice([0, 8, 8, 8])),
        "name": f"GET /{dice.choice(_WORDS[:100])}",
        "kind": dice.randint(1, 5),
        "start": start,
        "end": start + dice.getrandbits(28),
        "attributes": _attributes(dice, 12),
        "events": [
            {"time": start + dice.getrandbits(20), "name": dice.choice(_WORDS), "attributes": _attributes(dice, 3)}
            for _ in range(dice.choice([0, 0, 1, 2]))
        ],
        "status": {"code": dice.choice([0, 1, 1, 2])},
    }


def _series(dice: random.Random) -> Fields:
    start = 1_700_000_000_000 + dice.getrandbits(24)
    return {
        "labels": [
            {"name": name, "value": dice.choice(_WORDS)} for name in dice.sample(_WORDS[:30], dice.randint(3, 9))
        ],
        "samples": [{"value": dice.random(), "timestamp": start + 15_000 * nth} for nth in range(dice.randint(1, 8))],
        "metric": f"{dice.choice(_WORDS[:300])}_total",
        "created": start,
    }


def _feature(dice: random.Random) -> Fields:
    points = min(int(dice.expovariate(1 / 20)) + 1, 400)
    return {
        "id": dice.getrandbits(34),
        "tags": [part for key in range(dice.randint(1, 6)) for part in (key, dice.getrandbits(dice.randint(3, 10)))],
        "type": dice.randint(1, 3),
        "geometry": [9, *(dice.getrandbits(dice.choice([5, 6, 7, 7, 9, 12])) for _ in range(2 * points))],
    }


_MAKERS: dict[str, tuple[Callable[[random.Random], Fields], tuple[str, str]]] = {
    "Event": (_event, ("id", "user")),
    "Span": (_span, ("name", "start")),
    "Series": (_series, ("metric", "created")),
    "Feature": (_feature, ("id", "type")),
}


@dataclass
class Kind:
    name: str
    ours: wireview.Type
    googles: Any
    records: list[bytes]
    #: The fields of each record, as both libraries build it.
    fields: list[Fields]
    two_fields: tuple[str, str]


def kinds(size: int) -> list[Kind]:
    """Each kind with `size` bytes of records, which Google's package has written."""
    schema, pool = wireview.Schema(PROTO), descriptor_pool.DescriptorPool()
    for file in descriptor_pb2.FileDescriptorSet.FromString(schema.descriptor_set).file:
        pool.Add(file)
    found = []
    for name, (make, two_fields) in _MAKERS.items():
        googles = message_factory.GetMessageClass(pool.FindMessageTypeByName(f"records.{name}"))
        kind, dice, total = Kind(name, schema[name], googles, [], [], two_fields), random.Random(name), 0
        while total < size:
            kind.fields.append(make(dice))
            kind.records.append(googles(**kind.fields[-1]).SerializeToString())
            total += len(kind.records[-1])
        found.append(kind)
    return found
