"""For work that is done in batches."""

import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from django.db import connection

T = TypeVar("T")

VALUES_PER_QUERY = 5_000


def batched(items: Iterable[T], size: int = VALUES_PER_QUERY) -> Iterator[list[T]]:
    """`itertools.batched`, which Python 3.11 lacks."""
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def let_others_write() -> None:
    """Call it between a job's transactions."""
    # SQLite has no queue for its one write lock: those who wait try again every tenth of a second.
    if connection.vendor == "sqlite":
        time.sleep(0.11)
