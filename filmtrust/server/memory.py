"""Returning memory to the system after large work."""

import ctypes
import gc
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connections

LARGE_WORK_SECONDS = 0.2  # Of the processor. Taking much memory takes at least that.

# glibc keeps what a program frees, in case it is wanted again. Other C libraries lack this call.
_malloc_trim = getattr(ctypes.CDLL(None), "malloc_trim", lambda _: 0)


def give_back_memory() -> None:
    connections.close_all()  # PostgreSQL's client keeps buffers as large as the largest row.
    gc.collect()
    _malloc_trim(0)


@contextmanager
def memory_given_back() -> Iterator[None]:
    """Around a request or a job, outside any transaction or lock."""
    started = time.thread_time()
    yield
    if time.thread_time() - started > LARGE_WORK_SECONDS:
        give_back_memory()
