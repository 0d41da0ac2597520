"""Schemas, views and `build`."""

import pickle
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta

import numpy
import pytest
from conftest import ROOT, SHOP
from google.protobuf import api_pb2

import wireview


def test_a_schema_has_three_sources(shop):
    assert wireview.Schema(descriptor_set=shop.schema.descriptor_set)["Item"].fields[:2] == ["sku", "count"]
    assert wireview.Schema(str(SHOP), includes=[SHOP.parent])["Day"].name == "shop.Day"
    api = api_pb2.Api(name="shop", source_context={"file_name": "a.proto"})
    assert wireview.type_of(api_pb2.Api).parse(api.SerializeToString()).source_context.file_name == "a.proto"


def test_a_mistake_in_a_schema_says_where(shop, tmp_path):
    (tmp_path / "bad.proto").write_text('syntax = "proto3";\nmessage A { B b = 1; }')
    with pytest.raises(wireview.SchemaError, match="bad.proto:2:"):
        wireview.Schema(tmp_path / "bad.proto")
    with pytest.raises(wireview.SchemaError):
        wireview.Schema(descriptor_set=b"syntax")
    with pytest.raises(KeyError, match="did you mean shop.Order"):
        shop.schema["Ordr"]
    assert "Order" in shop.schema and "Ordr" not in shop.schema


def test_lists_are_sequences_and_maps_are_mappings(Order):
    order = Order.parse(Order.build(items=[{"id": nth} for nth in range(9)], weights=[1, 2.5], scores={"a": 1}))
    assert isinstance(order.items, Sequence) and isinstance(order.scores, Mapping)
    assert [order.items[nth].id for nth in (0, 8, -1, 3)] == [0, 8, 8, 3]
    assert [item.id for item in order.items[7:2:-2]] == [7, 5, 3]
    assert [item.id for item in reversed(order.items)][:2] == [8, 7]
    assert order.weights == [1.0, 2.5] and 2.5 in order.weights and order.weights.index(2.5) == 1
    assert order.items[4] in order.items and order.scores == {"a": 1} and not order.customer.tags
    for nth in (9, -10):
        with pytest.raises(IndexError):
            order.items[nth]
    with pytest.raises(AttributeError, match='shop.Order has no field "colour"'):
        _ = order.colour
    with pytest.raises(AttributeError):
        order.id = 1


def test_presence(Order):
    order = Order.parse(b"\x28\x00\x3a\x00\x40\x00")
    assert order.HasField("rating") and order.HasField("payment") and not order.HasField("card")
    assert order.WhichOneof("payment") == "voucher" and order.parent.parent.WhichOneof("payment") is None
    with pytest.raises(ValueError, match="no presence"):
        order.HasField("id")


def test_repr_hides_secrets_and_ends(Order):
    order = Order.parse(Order.build(id=7, parent={"password": "hunter2"}, weights=range(10_000)))
    assert "id: 7" in repr(order) and "password" in repr(order) and "hunter2" not in repr(order)
    assert repr(order).endswith("...") and len(repr(order)) < 10_000


def test_schemas_types_and_views_can_be_pickled(Order):
    order = Order.parse(b"\x12\x05\x0a\x03Ada")
    schema, ty, customer = pickle.loads(pickle.dumps((Order.schema, Order, order.customer)))
    assert list(schema) == list(Order.schema) and ty.parse(b"\x08\x07").id == 7 and customer == order.customer


def test_build_takes_pythons_own_values(Order, shop):
    due, wait = datetime(1969, 12, 31, 23, 59, 59, 500_000, UTC), timedelta(seconds=-1.5)
    item = shop.schema["Item"].parse(b"\x10\x02")
    data = Order.build(
        id=numpy.uint64(7),
        state="PAID",
        items=iter([item, b"\x10\x03", {"count": 4}]),
        weights=numpy.array([0.5], "float32"),
        token=bytearray(b"\xff"),
        card=None,
        due=due,
        wait=wait,
    )
    items = [{"count": count} for count in (2, 3, 4)]
    expected = shop.googles("shop.Order")(id=7, state=2, items=items, weights=[0.5], token=b"\xff", due=due, wait=wait)
    assert data == expected.SerializeToString()


def test_build_patches_a_base_and_keeps_all_else(Order):
    base = b"\x08\x07\x1a\x00\x28\x01\x3a\x01x\xf8\x07\x01"
    assert Order.build(base, id=9, items=[], rating=None) == b"\x08\x09\x3a\x01x\xf8\x07\x01"
    assert Order.build(Order.parse(base), voucher=1) == b"\x08\x07\x1a\x00\x28\x01\x40\x01\xf8\x07\x01"
    assert Order.build(base, voucher=None) == base


@pytest.mark.parametrize(
    ("fields", "path", "problem"),
    [
        ({"id": -1}, "id", "found -1"),
        ({"id": 2**64}, "id", "expected"),
        ({"id": 1.5}, "id", "found 1.5"),
        ({"id": True}, "id", "found true"),
        ({"colour": 1}, "", 'no field "colour"'),
        ({"items": [{}, {"count": "2"}]}, "items[1].count", 'found "2"'),
        ({"items": [None]}, "items[0]", "found NoneType"),
        ({"customer": {"tags": "vip"}}, "customer.tags", "expected a list"),
        ({"customer": b"\x0a"}, "customer", "truncated"),
        ({"scores": {"a": "b"}}, "scores['a']", 'found "b"'),
        ({"card": "a", "voucher": 1}, "voucher", "oneof"),
        ({"state": "LOST"}, "state", "LOST"),
        ({"due": datetime(2024, 1, 1)}, None, "no time zone"),
    ],
)
def test_build_refuses_what_does_not_fit(Order, fields, path, problem):
    with pytest.raises(wireview.EncodeError, match=problem) as raised:
        Order.build(**fields)
    assert raised.value.path == path


def test_a_required_field_cannot_be_left_out_or_cleared():
    Needs = wireview.Schema(ROOT / "tests/cases/wire/cases2.proto")["Needs"]
    whole = b"\x08\x01\x12\x00"
    first, inner = Needs.fields[0], Needs.fields[2]
    unset = getattr(Needs.parse(whole), inner)
    assert unset != Needs.parse(whole) and unset == getattr(unset, inner)
    for build in (Needs.build, lambda: Needs.build(whole, **{first: None})):
        with pytest.raises(wireview.EncodeError, match=f"required field cases2.Needs.{first}"):
            build()


def test_dictionaries_and_json_say_what_is_wrong(Order):
    with pytest.raises(wireview.EncodeError) as raised:
        Order.from_dict({"items": [{"count": object()}]})
    assert raised.value.path == "items[0].count"
    with pytest.raises(wireview.EncodeError, match="colour"):
        Order.from_json('{"colour": 1}')
    assert Order.from_json(b'\xef\xbb\xbf{"colour": 1, "id": 7}', ignore_unknown_fields=True) == b"\x08\x07"
