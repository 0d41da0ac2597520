"""What Google's package reads, in the forms that ours gives."""

import io
import json
import math
import struct

import pyarrow
from google.protobuf import descriptor_pb2, descriptor_pool, json_format, message_factory, proto
from payloads import all_fields, is_map

import wireview


class Twins:
    """One schema in both packages."""

    def __init__(self, schema):
        self.schema, self.pool = schema, descriptor_pool.DescriptorPool()
        for file in descriptor_pb2.FileDescriptorSet.FromString(schema.descriptor_set).file:
            self.pool.Add(file)
        message_factory.GetMessageClassesForFiles([file.name], self.pool)

    def googles(self, name):
        return message_factory.GetMessageClass(self.pool.FindMessageTypeByName(name))

    def from_dict(self, name, value):
        return json_format.ParseDict(value, self.googles(name)(), descriptor_pool=self.pool)


def delimited(messages):
    stream = io.BytesIO()
    for message in messages:
        proto.serialize_length_prefixed(message, stream)
    return stream.getvalue()


def name_of(field):
    return f"[{field.full_name}]" if field.is_extension else field.name


def comparable(value):
    """A NaN equals itself, and a number only one of its own type and sign."""
    if isinstance(value, dict):
        # Google's package shows an extension that has come as an empty packed run.
        kept = {key: inner for key, inner in value.items() if not (str(key).startswith("[") and inner == [])}
        return {key: comparable(inner) for key, inner in kept.items()}
    if isinstance(value, list):
        return [comparable(inner) for inner in value]
    if isinstance(value, float):
        # Google's JSON has six digits or more for a float, where one of this size may need fewer.
        return "NaN" if math.isnan(value) else struct.pack("f" if 1e-46 < abs(value) < 1.2e-38 else "d", value)
    return type(value), value


def _get(message, field):
    return message.Extensions[field] if field.is_extension else getattr(message, field.name)


def _has(message, field):
    return message.HasExtension(field) if field.is_extension else message.HasField(field.name)


def assert_same(view, message):
    """Reads every attribute of both."""

    def same(ours, theirs):
        if isinstance(ours, wireview.View):
            assert_same(ours, theirs)
        else:
            assert comparable(ours) == comparable(theirs)

    for oneof in message.DESCRIPTOR.oneofs:
        if not oneof.name.startswith("_"):
            assert view.WhichOneof(oneof.name) == message.WhichOneof(oneof.name)
    for field in all_fields(message.DESCRIPTOR):
        ours, theirs = getattr(view, name_of(field)), _get(message, field)
        if is_map(field):
            assert sorted(ours) == sorted(theirs)
            for key in theirs:
                same(ours[key], theirs[key])
        elif field.is_repeated:
            assert len(ours) == len(theirs)
            for pair in zip(ours, theirs, strict=True):
                same(*pair)
        else:
            if field.has_presence:
                assert view.HasField(name_of(field)) == _has(message, field)
            if field.message_type is None or _has(message, field):
                same(ours, theirs)


def fields_of(message):
    """The arguments with which `build` is to write it."""

    def plain(value):
        return fields_of(value) if hasattr(value, "ListFields") else value

    def all_of(field, value):
        if is_map(field):
            return {key: plain(value[key]) for key in value}
        return list(map(plain, value)) if field.is_repeated else plain(value)

    return {name_of(field): all_of(field, value) for field, value in message.ListFields()}


def assert_rows(table, messages):
    """The table has these messages as the manual says, with no options."""
    table = pyarrow.table(table)
    table.validate(full=True)
    assert len(table) == len(messages)
    for row, message in zip(table.to_struct_array(), messages, strict=True) if table.columns else []:
        _assert_struct(row, message, [message.DESCRIPTOR])


def _assert_struct(row, message, enclosing):
    fields = all_fields(message.DESCRIPTOR)
    assert list(row) == [name_of(field) for field in fields]
    for field in fields:
        cell, value = row[name_of(field)], _get(message, field)
        if is_map(field):
            entries = {entry[0].as_py(): entry[1] for entry in cell.values}
            assert len(cell) == len(value) and sorted(entries) == sorted(value)
            for key in value:
                _assert_cell(entries[key], value[key], field.message_type.fields[1], enclosing)
        elif field.is_repeated:
            for pair in zip(cell.values, value, strict=True):
                _assert_cell(*pair, field, enclosing)
        elif field.has_presence and not _has(message, field):
            assert not cell.is_valid
        else:
            _assert_cell(cell, value, field, enclosing)


def _assert_cell(cell, value, field, enclosing):
    inner = field.message_type
    well_known = inner.full_name.removeprefix("google.protobuf.") if inner else None
    if field.enum_type:
        names = [one.name for one in field.enum_type.values if one.number == value]
        assert cell.as_py() == (names or [str(value)])[0]
    elif inner is None:
        assert comparable(cell.as_py()) == comparable(value)
    elif well_known in ("Timestamp", "Duration"):
        assert cell.value == value.ToNanoseconds()
    elif well_known in ("Struct", "Value", "ListValue"):
        assert json.loads(cell.as_py()) == json_format.MessageToDict(value)
    elif inner.file.name == "google/protobuf/wrappers.proto":
        assert cell.as_py() == value.value
    elif inner in enclosing:
        assert comparable(fields_of(type(value).FromString(cell.as_py()))) == comparable(fields_of(value))
    elif not all_fields(inner):
        assert cell.as_py() is True
    else:
        _assert_struct(cell, value, [*enclosing, inner])
