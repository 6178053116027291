"""From the database to the engine's arrays."""

from collections.abc import Iterable
from itertools import chain

import numpy as np

from recommend.engine.arrays import Ids


def columns(rows: Iterable[tuple[int, ...]], width: int) -> Ids:
    """Rows of whole numbers, turned so that they unpack into one array for each column."""
    return np.fromiter(chain.from_iterable(rows), np.int64).reshape(-1, width).T.copy()
