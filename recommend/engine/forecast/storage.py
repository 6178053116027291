"""Models and layers as bytes: NumPy's own format, which runs no code when it is read."""

import io
from collections.abc import Iterator
from typing import Any, TypeVar, get_type_hints

import numpy as np

from recommend.engine.forecast.facts import Facts
from recommend.engine.forecast.model import Layer, Model
from recommend.engine.forecast.watching import Watching

Stored = TypeVar("Stored", Model, Layer)
_NESTED = (Facts, Layer, Watching)


def to_bytes(value: Model | Layer) -> bytes:
    buffer = io.BytesIO()
    np.savez(buffer, **dict(_flatten(value, "")))
    return buffer.getvalue()


def from_bytes(kind: type[Stored], data: bytes) -> Stored:
    with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
        value: Stored = _build(kind, arrays, "")
    return value


def _flatten(value: object, prefix: str) -> Iterator[tuple[str, Any]]:
    for name, kind in get_type_hints(type(value)).items():
        if kind in _NESTED:
            yield from _flatten(getattr(value, name), f"{prefix}{name}.")
        else:
            yield prefix + name, getattr(value, name)


def _build(kind: type, arrays: Any, prefix: str) -> Any:
    return kind(
        *(
            _build(part, arrays, f"{prefix}{name}.")
            if part in _NESTED
            else arrays[prefix + name][()]
            for name, part in get_type_hints(kind).items()
        )
    )
