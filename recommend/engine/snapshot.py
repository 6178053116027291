"""A network in a file that processes map, so that they share one copy in memory.

The file is 32-bit words: a checksum of the rest, the layout's version, the number of members, a
label of two 64-bit numbers, and then the arrays of `Network.to_arrays`.
"""

import mmap
import zlib
from pathlib import Path

import numpy as np

from .graph import Network

VERSION = 1

Label = tuple[int, int]  # the caller's name for this state of the network


def save(network: Network, label: Label, path: Path) -> None:
    """Write a file that only its owner can read. Only one caller may write at a time."""
    parts = [np.array([VERSION, network.size], np.uint32), np.array(label), *network.to_arrays()]
    checksum = 0
    for part in parts:
        checksum = zlib.crc32(part.data, checksum)
    draft = path.with_suffix(".draft")
    try:
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            file.writelines(part.data for part in [np.array([checksum], np.uint32), *parts])
        draft.replace(path)  # whoever mapped the old file keeps it until they let go
    finally:
        draft.unlink(missing_ok=True)


def load(path: Path) -> tuple[Network, Label] | None:
    """None if the file is missing, damaged or in another layout."""
    try:
        with path.open("rb") as file:
            # The pages are shared until written to, and nothing writes to them. A read-only map
            # would be another type to Numba, and every kernel would be compiled twice.
            words = np.frombuffer(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY), np.uint32)
        checksum, version, size = words[:3].tolist()
        first, second = words[3:7].view(np.int64).tolist()
    except (OSError, ValueError):
        return None
    if version != VERSION or checksum != zlib.crc32(words[1:].data):
        return None
    outward, inward = np.split(words[7:], 2)
    arrays = *np.split(outward, [size + 1]), *np.split(inward, [size + 1])
    return Network.from_arrays(*arrays), (first, second)
