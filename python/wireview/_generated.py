"""The types of classes that protoc has generated."""

import functools
from typing import Any

from wireview._native import Schema, Type


def type_of(generated: Any, /) -> Type:
    """The type of a class in a `_pb2` module. Its schema is the class's file, with all that that imports."""
    descriptor = getattr(generated, "DESCRIPTOR", generated)
    if not hasattr(descriptor, "fields_by_name"):
        raise TypeError(f"expected the class of a message, found {generated!r}")
    return _schema_of(descriptor.file)[descriptor.full_name]


@functools.lru_cache(maxsize=64)
def _schema_of(file: Any) -> Schema:
    from google.protobuf import descriptor_pb2

    files, waiting, seen = descriptor_pb2.FileDescriptorSet(), [file], set()
    while waiting:
        file = waiting.pop()
        if file.name not in seen:
            seen.add(file.name)
            files.file.add().ParseFromString(file.serialized_pb)
            waiting.extend(file.dependencies)
    return Schema(descriptor_set=files.SerializeToString())
