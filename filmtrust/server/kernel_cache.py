"""Numba's cache of compiled kernels."""

import os
from contextlib import suppress
from pathlib import Path

# Every file that Numba has written whole ends so. After a power cut, one may be empty or cut short.
_ENDING = b"\x94."


def drop_damaged_kernels() -> None:
    """Numba compiles a missing kernel again, but fails for ever on one that it cannot read."""
    for path in Path(os.environ["NUMBA_CACHE_DIR"]).rglob("*.nb[ci]"):
        with suppress(FileNotFoundError):  # Another command may be doing the same.
            if not path.read_bytes().endswith(_ENDING):
                path.unlink()
