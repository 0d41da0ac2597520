"""Records in Spark: files that the workers read, and a column of bytes that they decode.

Spark has no unsigned integers, so `uint32` becomes `long` and `uint64` becomes `decimal(20,0)`. Its times are
microseconds. A time with finer digits is an error, unless `time_unit="us"` asks to drop them.
"""

from collections.abc import Iterator
from typing import Any, TypeVar, Unpack

import pyarrow
import pyarrow.compute
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql.pandas.functions import ArrowUDFType, arrow_udf
from pyspark.sql.pandas.types import from_arrow_schema

from wireview._files import Paths
from wireview._native import Table, Type
from wireview._options import ScanOptions, TableOptions

__all__ = ["from_protobuf", "read"]

_Options = TypeVar("_Options", TableOptions, ScanOptions)


def read(spark: SparkSession, message_type: Type, paths: Paths, /, **options: Unpack[ScanOptions]) -> DataFrame:
    """The rows of `Type.scan`, with the same options. Each file is one task, and must be at its path on every worker."""
    chosen = _in_microseconds(options)
    scan = message_type.scan(paths, **chosen)
    files, schema = scan.files, _widened_schema(scan.empty)

    def read_files(batches: Any) -> Iterator[Any]:
        for batch in batches:
            for nth in batch["id"].to_pylist():
                for table in message_type.scan(files[nth], **chosen):
                    yield from pyarrow.table(table).cast(schema).to_batches()

    return spark.range(len(files), numPartitions=max(len(files), 1)).mapInArrow(read_files, from_arrow_schema(schema))


def from_protobuf(column: Column | str, message_type: Type, /, **options: Unpack[TableOptions]) -> Column:
    """A struct with the fields of the message in each row of a binary column, or null where that is null.

    It takes the options of `Type.to_arrow`, except `each` and `where`, since each row stays one row.
    """
    if options.get("each") or options.get("where"):
        raise TypeError("from_protobuf keeps the rows as they are; use explode or filter on its result")
    chosen = _in_microseconds(options)
    schema = _widened_schema(message_type.to_arrow([], **chosen))

    def decode(records: pyarrow.Array) -> pyarrow.Array:
        table = pyarrow.table(message_type.to_arrow(records.drop_null(), **chosen)).cast(schema)
        structs = table.to_struct_array().combine_chunks() if len(table) else pyarrow.nulls(0, pyarrow.struct(schema))
        if not records.null_count:
            return structs
        is_valid = records.is_valid()
        counts = pyarrow.compute.cumulative_sum(is_valid.cast(pyarrow.int64()))
        return structs.take(pyarrow.compute.if_else(is_valid, pyarrow.compute.subtract(counts, 1), None))

    decoded: Column = arrow_udf(decode, from_arrow_schema(schema), ArrowUDFType.SCALAR)(column)
    return decoded


def _in_microseconds(options: _Options) -> _Options:
    chosen = options.copy()
    if "time_unit" not in chosen:
        chosen["time_unit"] = "us"
        chosen.setdefault("exact_times", True)
    if chosen["time_unit"] == "ns":
        raise ValueError("Spark has no times in nanoseconds")
    return chosen


def _widened_schema(table: Table) -> pyarrow.Schema:
    return pyarrow.schema(_widened(pyarrow.struct(pyarrow.schema(table))))


def _widened(kind: pyarrow.DataType) -> pyarrow.DataType:
    """The type that Spark has for these values. All fields are nullable, as in what Spark reads from any file."""
    types = pyarrow.types
    if types.is_struct(kind):
        return pyarrow.struct([(field.name, _widened(field.type)) for field in kind])
    if types.is_map(kind):
        return pyarrow.map_(_widened(kind.key_type), _widened(kind.item_type))
    if types.is_list(kind):
        return pyarrow.list_(_widened(kind.value_type))
    if types.is_timestamp(kind):
        return pyarrow.timestamp("us", "UTC")
    if types.is_duration(kind):
        return pyarrow.duration("us")
    return {pyarrow.uint32(): pyarrow.int64(), pyarrow.uint64(): pyarrow.decimal128(20, 0)}.get(kind, kind)
