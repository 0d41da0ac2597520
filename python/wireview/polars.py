"""Files of records as a lazy frame of Polars."""

from collections.abc import Iterator
from typing import Unpack

import polars
from polars.io.plugins import register_io_source

from wireview._files import Paths
from wireview._native import Type
from wireview._options import ScanOptions

__all__ = ["scan"]


def scan(message_type: Type, paths: Paths, /, **options: Unpack[ScanOptions]) -> polars.LazyFrame:
    """The rows of `Type.scan`, with the same options. Only the columns that a query needs are decoded."""
    whole = message_type.scan(paths, **options)

    def read(
        columns: list[str] | None, predicate: polars.Expr | None, rows: int | None, _batch_size: int | None
    ) -> Iterator[polars.DataFrame]:
        if columns is not None:
            asked = [] if predicate is None else predicate.meta.root_names()
            # A frame without columns would not count its rows.
            needed = [*columns, *asked] or whole.empty.columns[:1]
        else:
            needed = None
        # With both, Polars has limited the rows before it filters them.
        for batch in whole.narrow(columns=needed, limit=rows):
            frame = polars.DataFrame(batch)
            frame = frame if predicate is None else frame.filter(predicate)
            yield frame.select(polars.selectors.by_name(columns)) if columns else frame

    return register_io_source(read, schema=polars.DataFrame(whole.empty).schema)
