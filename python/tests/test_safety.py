"""Bad data, buffers that change or go, other threads, and Ctrl-C."""

import _thread
import gc
import itertools
import pickle
import signal
import threading

import pyarrow
import pytest
from conftest import SHOP

import wireview

BAD_SKU = b"\x1a\x00\x1a\x03\x0a\x01\xff"


@pytest.mark.parametrize(
    "read",
    [
        lambda ty: ty.parse(BAD_SKU).items[1].sku,
        lambda ty: ty.parse(BAD_SKU, validate=True),
        lambda ty: ty.to_dict(BAD_SKU),
        lambda ty: ty.to_json(BAD_SKU),
        lambda ty: ty.to_arrow([b"", BAD_SKU]),
    ],
)
def test_bad_data_has_its_path_and_offset(Order, read):
    with pytest.raises(wireview.DecodeError, match="invalid UTF-8") as raised:
        read(Order)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.path, error.offset) == ("items[1].sku", 6)


def test_the_depth_limit_ends_cycles(Order):
    cycle = {}
    cycle["parent"] = cycle
    for write in (lambda: Order.build(**cycle), lambda: Order.from_dict(cycle)):
        with pytest.raises(wireview.EncodeError, match="nest"):
            write()


def test_a_view_outlives_its_schema_and_does_not_see_its_buffer_change():
    buffer = bytearray(b"\x1a\x05\x0a\x03tea")
    items = wireview.Schema(SHOP)["Order"].parse(memoryview(buffer).toreadonly()).items
    buffer[:] = b"\xff"
    gc.collect()
    assert items[0].sku == "tea"


def test_other_things_are_no_bytes(Order):
    for wrong in (5, "text", None):
        with pytest.raises(TypeError):
            Order.parse(wrong)
    with pytest.raises(TypeError, match="found a shop.Customer"):
        Order.to_dict(Order.parse(b"").customer)


def test_a_foreign_array_is_checked(Order):
    buffers = [None, pyarrow.py_buffer(b"\0\0\0\0\1\0\0\0"), pyarrow.py_buffer(b"\xff")]
    with pytest.raises(ValueError, match="(?i)utf-?8"):
        Order.from_arrow(pyarrow.table({"card": pyarrow.Array.from_buffers(pyarrow.string(), 1, buffers)}))


MANY_ITEMS = b"\x1a\x00" * 4_000_000


@pytest.mark.parametrize(
    "work",
    [
        lambda ty, _: ty.to_arrow(itertools.repeat(b"\x08\x07"), where="id = 0"),
        lambda ty, _: ty.build(weights=itertools.repeat(0.5), id=0),
        lambda ty, _: ty.to_json(MANY_ITEMS * 4),
        lambda ty, _: ty.to_dict(MANY_ITEMS),
        lambda ty, _: ty.from_dict({"items": [{}] * 30_000_000}),
        lambda ty, path: list(ty.scan([path] * 10_000, framing=None, each="items", where="id = 1")),
        lambda ty, path: pyarrow.table(ty.scan([path] * 10_000, framing=None, each="items", where="id = 1")),
    ],
)
def test_a_long_call_lets_another_thread_run_and_stops_at_ctrl_c(Order, work, tmp_path):
    (tmp_path / "long.pb").write_bytes(MANY_ITEMS[:2_000_000])
    # A job in the background starts with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    finished, timer = [], threading.Timer(0.05, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        # No bytecode runs between the call and the note, so a call that ends by itself leaves one.
        finished.extend(map(work, [Order], [tmp_path / "long.pb"]))
    assert not finished
