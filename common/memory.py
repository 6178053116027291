"""Returning memory to the system."""

import ctypes
import gc

# glibc keeps what a program frees, in case it is wanted again. Other C libraries lack this call.
_malloc_trim = getattr(ctypes.CDLL(None), "malloc_trim", lambda _: 0)


def give_back_memory() -> None:
    gc.collect()
    _malloc_trim(0)
