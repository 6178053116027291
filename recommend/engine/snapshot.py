"""A network in a file that processes map, so that they share one copy in memory.

The file is 32-bit words: a checksum of the rest, the layout's version, the number of members, and
then the arrays of `Network.to_arrays`.
"""

import mmap
import os
import zlib
from pathlib import Path
from tempfile import mkstemp

import numpy as np

from .graph import Network

VERSION = 1
HEADER_WORDS = 3


def save(network: Network, path: Path) -> None:
    """Write a file that only its owner can read. Nobody ever sees it half written."""
    parts = [np.array([VERSION, network.size], np.uint32), *network.to_arrays()]
    checksum = 0
    for part in parts:
        checksum = zlib.crc32(part.data, checksum)
    descriptor, draft = mkstemp(dir=path.parent, suffix=".draft")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.writelines(part.data for part in [np.array([checksum], np.uint32), *parts])
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def load(path: Path) -> Network | None:
    """None if the file is missing, damaged or in another layout."""
    try:
        with path.open("rb") as file:
            # The pages are shared until written to, and nothing writes to them. A read-only map
            # would be another type to Numba, and every kernel would be compiled twice.
            words = np.frombuffer(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY), np.uint32)
        checksum, version, size = words[:HEADER_WORDS].tolist()
    except (OSError, ValueError):
        return None
    if version != VERSION or checksum != zlib.crc32(words[1:].data):
        return None
    outward, inward = np.split(words[HEADER_WORDS:], 2)
    return Network.from_arrays(*np.split(outward, [size + 1]), *np.split(inward, [size + 1]))
