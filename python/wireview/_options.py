"""The types of the options that `Type.to_arrow` and `Type.scan` explain."""

from collections.abc import Sequence
from typing import Literal, TypedDict


class TableOptions(TypedDict, total=False):
    each: str | None
    where: str | None
    select: str | Sequence[str] | None
    enum_numbers: bool
    time_unit: Literal["s", "ms", "us", "ns"]
    exact_times: bool
    unroll: int
    confluent: bool


class ScanOptions(TableOptions, total=False):
    framing: Literal["delimited", "grpc", "be16", "be32", "le32", "tfrecord"] | None
    snappy: bool
    as_is: bool
    max_frame: int
    max_decompressed: int | None
