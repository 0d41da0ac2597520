"""Every way to read and write, beside Google's package, on random schemas and on real payloads."""

import collections
import csv
import json
from random import Random

import google_reading
import pytest
import schemas
from google.protobuf import json_format
from google_values import Twins, assert_rows, assert_same, comparable, fields_of
from payloads import Writer

import wireview

OPTIONS = ["always_print_fields_with_no_presence", "preserving_proto_field_name", "use_integers_for_enums"]
pytestmark = pytest.mark.filterwarnings("ignore::wireview.UnknownFieldsWarning")


def check_text(ty, payload, message, pool, options):
    def values(data):
        return comparable(fields_of(type(message).FromString(data)))

    expected = json_format.MessageToDict(message, descriptor_pool=pool, **options)
    again = values(json_format.ParseDict(expected, type(message)(), descriptor_pool=pool).SerializeToString())
    assert values(ty.from_dict(expected)) == again
    assert values(ty.from_json(json.dumps(expected))) == again
    assert comparable(json.loads(ty.to_json(payload, **options))) == comparable(ty.to_dict(payload, **options))
    assert comparable(ty.to_dict(payload, **options)) == comparable(expected)


def check_table(ty, payloads, messages):
    table = ty.to_arrow(payloads)
    assert_rows(table, messages)
    for data, message in zip(ty.from_arrow(table), messages, strict=True):
        assert comparable(fields_of(type(message).FromString(data))) == comparable(fields_of(message))


@pytest.mark.parametrize("family", range(12))
def test_random_schemas(family, tmp_path):
    sources = schemas.family(1, family)
    for name, text in sources.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    twins, counts = Twins(wireview.Schema(tmp_path)), collections.Counter()
    names, rows = [name for name in twins.schema if not name.startswith("google.")], collections.defaultdict(list)
    for nth in range(150):
        dice = Random(f"{family} {nth}")
        name = dice.choice(names)
        ty, descriptor = twins.schema[name], twins.googles(name).DESCRIPTOR
        payload = Writer(dice).payload(descriptor)
        reading = google_reading.read(descriptor, payload)
        # docs/differences.md has these two.
        if reading.has_odd_entry or reading.has_incomplete_entry:
            continue
        counts[reading.is_accepted()] += 1
        if not reading.is_accepted():
            with pytest.raises(wireview.DecodeError):
                ty.parse(payload, validate=True)
            continue
        message = reading.message
        # Asking Google's package for an extension that is a list sets it, so this takes a message of its own.
        assert_same(ty.parse(payload, validate=True), type(message).FromString(payload))
        built = type(message).FromString(ty.build(**fields_of(message)))
        assert comparable(fields_of(built)) == comparable(fields_of(message))
        if not reading.has_raw_string:
            check_text(ty, payload, message, twins.pool, {option: dice.random() < 0.3 for option in OPTIONS})
            rows[name].append((payload, message))
    for name, pairs in rows.items():
        try:
            check_table(twins.schema[name], *zip(*pairs, strict=True))
            counts["tables"] += 1
        except wireview.SchemaError as error:
            assert "more than 10000 columns" in str(error)
    assert counts[True] > 40 and counts[False] > 3 and counts["tables"] > 0, counts


def test_real_payloads(corpus):
    with open(corpus / "MANIFEST.tsv", encoding="utf-8") as manifest:
        entries = [entry for entry in csv.DictReader(manifest, delimiter="\t") if entry["file"].endswith(".binpb")]
    assert len(entries) > 10
    for entry in entries:
        twins = Twins(wireview.Schema(corpus / entry["proto"], includes=[corpus / entry["include_dir"]]))
        ty, payload = twins.schema[entry["message"]], (corpus / entry["file"]).read_bytes()
        message = twins.googles(ty.name).FromString(payload)
        assert_same(ty.parse(payload), message)
        check_text(ty, payload, message, twins.pool, {})
        check_table(ty, [payload], [message])


def test_well_known_types(Order, shop, orders):
    payloads = [order.SerializeToString() for order in orders]
    for payload, order in zip(payloads, orders, strict=True):
        assert_same(Order.parse(payload), order)
        assert Order.to_json(payload) == json_format.MessageToJson(order, ensure_ascii=False)
        for option in OPTIONS:
            check_text(Order, payload, order, shop.pool, {option: True})
    check_table(Order, payloads, orders)
