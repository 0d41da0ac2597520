import os
from pathlib import Path

import pytest
from google_values import Twins

import wireview

ROOT = Path(__file__).parents[2]
SHOP = ROOT / "tests/cases/tables.proto"


def needed(variable):
    if variable not in os.environ:
        pytest.skip(f"needs {variable}")
    return Path(os.environ[variable])


@pytest.fixture(scope="session")
def corpus():
    return needed("WIREVIEW_CORPUS")


@pytest.fixture(scope="session")
def command():
    return needed("WIREVIEW_COMMAND")


@pytest.fixture(scope="session")
def shop():
    return Twins(wireview.Schema(SHOP))


@pytest.fixture(scope="session")
def Order(shop):
    return shop.schema["shop.Order"]


@pytest.fixture(scope="session")
def orders(shop):
    """Messages of Google's package, with every kind of field among them."""
    full = {
        "id": str(2**64 - 1),
        "customer": {"name": "Ada", "tags": ["vip", "é"]},
        "items": [{"sku": "tea", "count": 2**32 - 1, "packedAt": "2024-01-31T12:00:00.000001Z"}, {}],
        "state": "PAID",
        "rating": 0,
        "scores": {"a": 1},
        "voucher": "-5",
        "due": "1969-12-31T23:59:59.500Z",
        "wait": "-1.500s",
        "limit": 0,
        "details": {"a": [1.5, None]},
        "gift": {},
        "parent": {"id": "1"},
        "weights": [0.1, 1.0],
        "token": "AP8=",
    }
    return [shop.from_dict("shop.Order", one) for one in [full, {}, {"id": "7", "card": "", "state": 9}]]
