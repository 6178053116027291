"""The tables that the engine takes, as columns of equal length."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.int64]
Grades = NDArray[np.uint8]
Floats = NDArray[np.float64]
Compact = NDArray[np.float32]
Mask = NDArray[np.bool_]

MOST_FITTED_RATINGS = 6_000_000

NO_IDS: Ids = np.zeros(0, np.int64)
NO_GRADES: Grades = np.zeros(0, np.uint8)


class Ratings(NamedTuple):
    """At most one row for each member and film."""

    members: Ids
    films: Ids
    half_stars: Grades  # 1 to 8

    def take(self, rows: Ids | Mask) -> "Ratings":
        return Ratings(self.members[rows], self.films[rows], self.half_stars[rows])


class Edges(NamedTuple):
    """At most one row for each member and friend."""

    members: Ids
    friends: Ids
    trust: Grades  # 1 to 10

    def take(self, rows: Ids | Mask) -> "Edges":
        return Edges(self.members[rows], self.friends[rows], self.trust[rows])

    def numbered(self, members: Ids) -> "Edges":
        """With each id replaced by its place in `members`, which is ascending."""
        places = members.searchsorted
        return Edges(places(self.members), places(self.friends), self.trust)


NO_EDGES = Edges(NO_IDS, NO_IDS, NO_GRADES)


def distinct(values: Ids) -> Ids:
    """Like `np.unique`, whose hash table is several times slower than a sort on big columns."""
    ascending = np.sort(values)
    return np.append(ascending[:1], ascending[1:][ascending[1:] != ascending[:-1]])


def positions(ascending: Ids, wanted: Ids) -> Ids:
    """Where each wanted id is, or `len(ascending)` for one that is absent."""
    if not len(ascending):
        return np.zeros(len(wanted), np.int64)
    found = np.searchsorted(ascending, wanted)
    return np.where(ascending.take(found, mode="clip") == wanted, found, len(ascending))


def highest(values: Floats | Compact | Ids, count: int) -> Ids:
    """The positions of the highest values, highest first. Of equals, the first wins."""
    kept = np.arange(len(values))
    if 0 < count < len(values):
        kept = np.flatnonzero(values >= np.partition(values, -count)[-count])
    return kept[np.argsort(-values[kept], kind="stable")[:count]]


def sampling_stride(ratings: int, most: int = MOST_FITTED_RATINGS) -> int:
    """Members whose number is a multiple of this have about `most` ratings, or fewer."""
    return max(1, -(-ratings // most))
