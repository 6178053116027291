"""What a fit learns. It describes films and the site, and holds nothing about any one member."""

import io
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from recommend.engine.arrays import Floats, Ids

# Raise this when the fields or their meaning change, so that stored models are fitted again.
VERSION = 2

Compact = NDArray[np.float32]


class Model(NamedTuple):
    """Each per-film array has one row more than `films`: the last stands for any unrated film."""

    films: Ids  # ascending
    raters: NDArray[np.int32]
    baseline: Compact  # the rating expected from a member with no leanings
    loadings: Compact  # what each of a member's leanings adds; the first, generosity, adds 1
    doubt: Compact  # variance of a rating that comes from knowing the film too little
    item_embeddings: Compact  # where the film lies in the pattern of who rates what
    leanings_by_choice: Floats  # a member's `describe_choices` times this is their prior mean
    leanings_precision: Floats
    noise: float  # a typical member's variance around their expected rating
    habit: Floats  # how much more often each half star is given than a bell curve says
    trust_weights: Floats  # indexed by trust, 0 to 10: what such a friend's rating counts for

    def rows(self, films: Ids) -> Ids:
        """The row of each film in the per-film arrays."""
        return positions(self.films, films)

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        np.savez(buffer, **self._asdict())
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
            return cls(*(arrays[field][()] for field in cls._fields))


def positions(ascending: Ids, wanted: Ids) -> Ids:
    """Where each wanted id is, or `len(ascending)` for one that is absent."""
    if not len(ascending):
        return np.zeros(len(wanted), np.int64)
    found = np.searchsorted(ascending, wanted)
    return np.where(ascending.take(found, mode="clip") == wanted, found, len(ascending))


def describe_choices(counts: Floats, embedding_sums: Floats) -> Floats:
    """Members by how many films they rated and which, whatever stars they gave."""
    scaled = embedding_sums / np.sqrt(np.maximum(counts, 1))[:, None]
    return np.column_stack([np.ones(len(counts)), np.log1p(counts), scaled])
