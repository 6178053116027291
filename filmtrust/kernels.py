"""Numba's cache of compiled kernels."""

import io
import os
import pickletools
from collections import deque
from contextlib import suppress
from pathlib import Path


def drop_damaged_kernels() -> None:
    """Numba compiles a missing kernel again, but fails for ever on one that it cannot unpickle."""
    for path in Path(os.environ["NUMBA_CACHE_DIR"]).rglob("*.nb[ci]"):
        with suppress(FileNotFoundError):  # Another command may be doing the same.
            if not _is_whole(path.read_bytes()):
                path.unlink()


def _is_whole(pickles: bytes) -> bool:
    stream = io.BytesIO(pickles)
    try:
        while stream.tell() < len(pickles):
            deque(pickletools.genops(stream), maxlen=0)
    except ValueError:
        return False
    return bool(pickles)
