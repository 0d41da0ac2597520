"""`to_arrow`, `from_arrow` and `scan`, with the packages that take and give tables."""

import gzip
import struct

import datafusion
import duckdb
import pandas
import polars
import pyarrow
import pytest
from google_values import assert_rows, delimited

import wireview

RECORDS = [b"\x08\x01", b"\x08\x02\x3a\x01x", b"\x08\x03"]


def ids(table):
    return pyarrow.table(table)["id"].to_pylist()


@pytest.fixture
def files(tmp_path):
    """Ten thousand orders in two files, beside what Spark leaves in a folder."""
    records = [
        b"\x05\x08" + bytes([0x80 | nth % 128, nth // 128]) + b"\x28" + bytes([nth % 2]) for nth in range(10_000)
    ]
    (tmp_path / "day-1.pb").write_bytes(b"".join(records[:9000]))
    (tmp_path / "day-2.pb.gz").write_bytes(gzip.compress(b"".join(records[9000:])))
    (tmp_path / "_SUCCESS").write_text("no data")
    return tmp_path


@pytest.mark.parametrize(
    "records",
    [
        RECORDS,
        iter(map(bytearray, RECORDS)),
        pyarrow.array([b"", *RECORDS]).slice(1),
        pyarrow.chunked_array([RECORDS[:1], [], RECORDS[1:]], pyarrow.large_binary()),
        polars.Series(RECORDS),
        pandas.Series(RECORDS),
    ],
)
def test_records_come_in_any_container(Order, records):
    assert pyarrow.table(Order.to_arrow(records, select=["id", "card"], where="id > 1")).to_pylist() == [
        {"id": 2, "card": "x"},
        {"id": 3, "card": None},
    ]


def test_mistakes_are_named(Order):
    for options, error, problem in [
        ({"selct": "id"}, TypeError, "selct"),
        ({"select": "ide"}, wireview.SchemaError, 'the nearest is "id"'),
        ({"time_unit": "h"}, ValueError, "time_unit"),
        ({"unroll": 99}, wireview.SchemaError, "select the fields"),
    ]:
        with pytest.raises(error, match=problem):
            Order.to_arrow(RECORDS, **options)
    with pytest.raises(wireview.DecodeError, match="record 1: a null"):
        Order.to_arrow(pyarrow.array([b"", None]))
    with pytest.raises(wireview.DecodeError, match='record 0: .* in due .*time_unit="us"'):
        Order.to_arrow([Order.from_dict({"due": "9999-01-01T00:00:00Z"})])
    with pytest.raises(wireview.EncodeError, match="row 1: .*-1 in id"):
        Order.from_arrow(pyarrow.table({"id": [1, -1]}))
    with pytest.raises(wireview.EncodeError, match="ignore_unknown_fields=True"):
        Order.from_arrow(pyarrow.table({"colour": [1]}))


def test_dropped_unknown_fields_are_a_warning(Order, tmp_path):
    with pytest.warns(wireview.UnknownFieldsWarning, match="1 of its rows"):
        Order.to_arrow([b"", b"\xf8\x07\x01"])
    (tmp_path / "a.pb").write_bytes(b"\x03\xf8\x07\x01")
    with pytest.warns(wireview.UnknownFieldsWarning, match="a.pb: frame 0 .* unknown field 127"):
        pyarrow.table(Order.scan(tmp_path))


def test_tables_come_back_from_each_engine(Order, orders):
    table = Order.to_arrow([order.SerializeToString() for order in orders])
    engines = [pyarrow.table, polars.DataFrame, datafusion.SessionContext().from_arrow, duckdb.connect().from_arrow]
    for take in engines:
        assert [type(orders[0]).FromString(data) for data in Order.from_arrow(take(table))] == orders
    frame = pandas.DataFrame.from_arrow(Order.to_arrow(RECORDS, select="id, card, rating"))
    assert Order.from_arrow(frame) == RECORDS


def test_a_column_of_nulls_from_polars_is_no_value(Order):
    assert Order.from_arrow(polars.DataFrame({"id": [1], "card": [None], "weights": [[]]})) == [b"\x08\x01"]


def test_an_engine_can_read_a_scan_within_a_call_to_this_package(Order, files):
    engine = duckdb.connect(config={"threads": 1})
    assert Order.from_arrow(engine.from_arrow(Order.scan(files)).filter("id = 7").select("id")) == [b"\x08\x07"]
    counts = (len(pyarrow.table(Order.scan(files))) for _ in range(1))
    assert Order.parse(Order.build(weights=counts)).weights == [10_000]


def test_a_scan_is_lazy_and_can_be_read_again(Order, files):
    orders = Order.scan(files)
    assert duckdb.sql("select count(*), sum(id) from orders where rating = 1").fetchall() == [(5000, 5000**2)]
    assert datafusion.SessionContext().from_arrow(orders).count() == 10_000
    assert ids(Order.scan(files / "day-*")) == list(range(10_000))
    assert [len(batch) for batch in orders] == [8192, 1808]
    (files / "day-2.pb.gz").write_bytes(b"\x01\x08")
    assert ids(orders.narrow(columns=["id"], limit=2)) == [0, 1]
    with pytest.raises(wireview.DecodeError, match="day-2.pb.gz: frame 0 .* in id at byte 0"):
        list(orders)
    with pytest.raises(pyarrow.ArrowInvalid, match="day-2.pb.gz: frame 0"):
        pyarrow.table(orders)
    with pytest.raises(FileNotFoundError):
        Order.scan(files / "night-*")


def test_a_scan_reads_the_commands_forms(Order, orders, tmp_path):
    path, payloads = tmp_path / "in", [order.SerializeToString() for order in orders]
    header = b"\0\0\0\0\x01\0"
    for data, options in [
        (pyarrow.compress(delimited(orders), "zstd", asbytes=True), {}),
        (b"".join(struct.pack(">BI", 0, len(one)) + one for one in payloads), {"framing": "grpc"}),
        (
            b"".join(struct.pack(">I", len(header + one)) + header + one for one in payloads),
            {"framing": "be32", "confluent": True},
        ),
    ]:
        path.write_bytes(data)
        assert_rows(Order.scan(path, **options), orders)
    path.write_bytes(pyarrow.compress(payloads[0], "snappy", asbytes=True))
    assert_rows(Order.scan(str(path), framing=None, snappy=True), orders[:1])
    path.write_bytes(b"\0\0\0\0\x02\x08\x01\x80\0\0\0\x10grpc-status:14\r\n")
    with pytest.raises(wireview.DecodeError, match="14"):
        list(Order.scan(path, framing="grpc"))
    # As a delimited stream, this would be three empty messages before each.
    path.write_bytes(b"".join(struct.pack(">I", len(one)) + one for one in RECORDS))
    with pytest.raises(wireview.DecodeError, match='framing="be32"'):
        list(Order.scan(path))


def test_polars_gets_what_it_asks_for(Order, files):
    lazy = wireview.polars.scan(Order, files)
    eager = polars.DataFrame(Order.scan(files)).lazy()
    is_odd = polars.col("rating") == 1
    for query in [
        lambda frame: frame,
        lambda frame: frame.select("rating", "id"),
        lambda frame: frame.filter(is_odd).select("id").head(3),
        lambda frame: frame.head(5).filter(is_odd).select("id"),
        lambda frame: frame.select(polars.len()),
        lambda frame: frame.filter(is_odd).select(polars.len()),
        lambda frame: frame.filter(polars.col("id") > 10**6),
        lambda frame: frame.slice(8999, 2),
    ]:
        for engine in ("in-memory", "streaming"):
            assert query(lazy).collect(engine=engine).equals(query(eager).collect())


def test_polars_reads_only_the_columns_of_a_query(Order, tmp_path):
    (tmp_path / "a.pb").write_bytes(b"\x05\x08\x07\x3a\x01\xff")
    lazy = wireview.polars.scan(Order, tmp_path)
    assert lazy.select("id").collect()["id"].to_list() == [7]
    with pytest.raises(Exception, match="invalid UTF-8 in card"):
        lazy.collect()
