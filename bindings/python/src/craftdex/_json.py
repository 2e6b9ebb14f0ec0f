"""Python's values as the JSON that the engine reads."""

import json
import operator
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex

from craftdex.errors import RequestError


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    if isinstance(value, SupportsIndex):
        return operator.index(value)
    raise TypeError(f"craftdex cannot take a value of type {type(value).__name__}")


_ENCODER = json.JSONEncoder(default=_plain, allow_nan=False)


def encode(value: object) -> str:
    """Takes any mapping or iterable too, and NumPy's integers."""
    try:
        return _ENCODER.encode(value)
    except ValueError as cause:
        raise RequestError(str(cause)) from None


def stack(
    item: str, count: int, aux: int | None, damage: int, data: Mapping[str, Any] | None
) -> dict[str, object]:
    return {"item": item, "count": count, "aux": aux, "damage": damage, "data": data or {}}
