"""Reads Protocol Buffers fast and without protoc: lazy views, dictionaries, JSON and Arrow tables.

Start with a `Schema`, or with `type_of`. The modules `wireview.polars` and `wireview.spark` join those engines.
"""

import importlib
from collections.abc import Sequence
from types import ModuleType
from typing import TYPE_CHECKING

from wireview._errors import DecodeError, EncodeError, Error, SchemaError, UnknownFieldsWarning
from wireview._generated import type_of
from wireview._native import VERSION, List, Scan, Schema, Table, Type, View

__all__ = [
    "DecodeError",
    "EncodeError",
    "Error",
    "List",
    "Scan",
    "Schema",
    "SchemaError",
    "Table",
    "Type",
    "UnknownFieldsWarning",
    "View",
    "type_of",
]
__version__ = VERSION

Sequence.register(List)

if TYPE_CHECKING:
    from wireview import polars as polars
    from wireview import spark as spark
else:

    def __getattr__(name: str) -> ModuleType:
        """Imports the module for an engine once it is used, since that imports the engine."""
        if name in ("polars", "spark"):
            return importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
