"""The rarer values that `Type.build` takes for a message."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from wireview._errors import EncodeError

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def fields_of(well_known: str | None, value: object) -> dict[str, Any] | None:
    """The fields of a message that `value` stands for, if it does. `well_known` is the short name of such a type."""
    if well_known == "Timestamp" and isinstance(value, datetime):
        if value.utcoffset() is None:
            raise EncodeError(f"{value} has no time zone, and so is no point in time")
        seconds, nanos = divmod(_nanos(value - _EPOCH), 10**9)
        return {"seconds": seconds, "nanos": nanos}
    if well_known == "Duration" and isinstance(value, timedelta):
        seconds, nanos = divmod(abs(total := _nanos(value)), 10**9)
        sign = -1 if total < 0 else 1
        return {"seconds": sign * seconds, "nanos": sign * nanos}
    return dict(value) if isinstance(value, Mapping) else None


def _nanos(span: timedelta) -> int:
    # pandas has finer digits.
    finer: int = getattr(span, "nanoseconds", 0)
    return (span.days * 86_400 + span.seconds) * 10**9 + span.microseconds * 1000 + finer
