"""From the database to the engine's arrays."""

from collections.abc import Iterable
from itertools import chain

import numpy as np
from django.db.models import Field, Value

from recommend.engine.arrays import Ids


def columns(rows: Iterable[tuple[int, ...]], width: int) -> Ids:
    """Rows of whole numbers, turned so that they unpack into one array for each column."""
    return np.fromiter(chain.from_iterable(rows), np.int64).reshape(-1, width).T.copy()


def constant(number: int) -> Value:
    """For a column of a union. As a plain `Value`, Django would convert it again in every row."""
    return Value(number, Field())
