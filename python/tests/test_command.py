"""The command's tables as other programs read them, and theirs as the command does."""

import collections
import os
import re
import subprocess

import duckdb
import polars
import pyarrow.feather
import pyarrow.parquet
import pytest
from conftest import ROOT, SHOP
from google_values import Twins, assert_rows, delimited

import wireview


@pytest.fixture
def run(command):
    def run(*args, given=b""):
        flags = ["--delimited", "-p", SHOP, "-m", "Order"]
        return subprocess.run([command, *args, *flags], input=given, stdout=subprocess.PIPE, check=True).stdout

    return run


@pytest.mark.parametrize(
    ("name", "read"), [("x.parquet", pyarrow.parquet.read_table), ("x.arrow", pyarrow.feather.read_table)]
)
def test_pyarrow_reads_our_files(run, orders, tmp_path, name, read):
    run("decode", "-o", tmp_path / name, given=delimited(orders))
    assert_rows(read(tmp_path / name), orders)
    run("decode", "-o", tmp_path / name)
    assert_rows(read(tmp_path / name), [])


def test_we_read_the_files_of_others(run, orders, Order, tmp_path):
    orders = [type(order).FromString(order.SerializeToString()) for order in orders]
    # DuckDB makes a plain number of a duration, whose unit would be a guess.
    orders[0].ClearField("wait")
    run("decode", "-o", tmp_path / "x.parquet", given=delimited(orders))
    table, frame = pyarrow.parquet.read_table(tmp_path / "x.parquet"), polars.read_parquet(tmp_path / "x.parquet")
    writers = [
        *(
            lambda path, codec=codec: pyarrow.parquet.write_table(table, path, compression=codec)
            for codec in ("gzip", "lz4")
        ),
        lambda path: pyarrow.feather.write_feather(table, path),
        frame.write_parquet,
        frame.write_ipc,
        frame.write_ipc_stream,
        duckdb.read_parquet(str(tmp_path / "x.parquet")).write_parquet,
    ]
    for write in writers:
        write(str(tmp_path / "other"))
        assert run("encode", tmp_path / "other") == delimited(orders)


def test_an_arrow_stream_must_end_where_the_input_does(run):
    stream = polars.DataFrame({"id": [7]}).write_ipc_stream(None).getvalue()
    assert run("encode", given=stream) == run("encode", given=stream[:-8]) == b"\x02\x08\x07"
    for damaged in (stream[:-6], stream * 2):
        with pytest.raises(subprocess.CalledProcessError):
            run("encode", given=damaged)


def test_the_readmes_command_groups_spans_by_service(command, corpus, tmp_path):
    block = re.search(
        r"```sh\n(wireview decode traces.*?)\nduckdb -c \"(.*?)\"\n```", (ROOT / "README.md").read_text(), re.DOTALL
    )
    for name in ("traces.binpb", "opentelemetry"):
        (tmp_path / name).symlink_to(corpus / "otlp" / name)
    environment = {**os.environ, "PATH": f"{command.parent}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(block[1], shell=True, cwd=tmp_path, env=environment, check=True)
    found = duckdb.connect(config={"file_search_path": str(tmp_path)}).sql(block[2]).fetchall()

    twins = Twins(wireview.Schema(corpus / "otlp/opentelemetry/proto/trace/v1/trace.proto", includes=[corpus / "otlp"]))
    traces = twins.googles("opentelemetry.proto.trace.v1.TracesData").FromString(
        (tmp_path / "traces.binpb").read_bytes()
    )
    expected = collections.Counter()
    for resource in traces.resource_spans:
        attributes = {one.key: one.value.string_value for one in resource.resource.attributes}
        expected[attributes["service.name"]] += sum(len(scope.spans) for scope in resource.scope_spans)
    assert dict(found) == expected and len(expected) > 1
