"""Spark, as a cluster of two workers on this machine."""

import os
import sys
from datetime import timedelta
from decimal import Decimal

import pyspark
import pytest
from google_values import delimited
from pyspark.sql import SparkSession, functions

import wireview


@pytest.fixture(scope="module")
def spark():
    os.environ.update(
        SPARK_HOME=pyspark.__path__[0],
        SPARK_SCALA_VERSION="2.13",
        SPARK_LOCAL_IP="127.0.0.1",
        PYSPARK_PYTHON=sys.executable,
    )
    builder = SparkSession.builder.master("local-cluster[2,1,1024]").config("spark.ui.enabled", False)
    # No task starts before both workers have come, and a failure is not tried again.
    builder = builder.config("spark.scheduler.minRegisteredResourcesRatio", 1).config("spark.cores.max", 2)
    with builder.config("spark.task.maxFailures", 1).config("spark.sql.shuffle.partitions", 2).getOrCreate() as session:
        yield session


def assert_full(row):
    assert (row.id, row.state, row.scores, row.card, row.gift) == (Decimal(2**64 - 1), "PAID", {"a": 1}, None, True)
    assert (row["items"][0]["count"], row.wait) == (2**32 - 1, timedelta(seconds=-1.5))


def test_each_file_is_a_task(spark, Order, orders, tmp_path):
    for nth in range(4):
        (tmp_path / f"{nth}.pb").write_bytes(delimited(orders * (nth + 1)))
    frame = wireview.spark.read(spark, Order, tmp_path)
    micros = functions.unix_micros(functions.get("items", 0).packed_at)
    rows = frame.withColumns({"task": functions.spark_partition_id(), "micros": micros}).collect()
    assert [row.task for row in rows] == [nth for nth in range(4) for _ in range(3 * (nth + 1))]
    assert_full(rows[0])
    assert rows[0].micros == 1_706_702_400_000_001
    # The driver is among them.
    assert len(spark.sparkContext._jsc.sc().statusTracker().getExecutorInfos()) == 3

    items = wireview.spark.read(spark, Order, tmp_path / "0.pb", each="items", select="sku, .customer.name AS buyer")
    assert [tuple(row) for row in items.collect()] == [("tea", "Ada"), ("", "Ada")]


def test_a_binary_column_is_decoded(spark, Order, orders):
    header = b"\0\0\0\0\x01\0"
    values = [None, *(header + order.SerializeToString() for order in orders), None, None, None, None]
    frame = spark.createDataFrame([(value,) for value in values], "value binary")
    rows = [row[0] for row in frame.select(wireview.spark.from_protobuf("value", Order, confluent=True)).collect()]
    assert [row and row.id for row in rows] == [None, 2**64 - 1, 0, 7, None, None, None, None]
    assert_full(rows[1])


def test_nothing_is_truncated_unasked(spark, Order):
    def micros(due, **options):
        frame = spark.createDataFrame([(Order.from_dict({"due": due}),)], "value binary")
        return frame.select(functions.unix_micros(wireview.spark.from_protobuf("value", Order, **options).due)).first()[
            0
        ]

    assert micros("9999-12-31T23:59:59Z") == 253_402_300_799_000_000
    assert micros("1970-01-01T00:00:00.000001999Z", time_unit="us") == 1
    with pytest.raises(pyspark.errors.PythonException, match='1999 nanoseconds in due .*time_unit="us"'):
        micros("1970-01-01T00:00:00.000001999Z")
