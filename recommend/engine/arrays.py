"""The tables that the engine takes, as columns of equal length."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.int64]
Grades = NDArray[np.uint8]
Floats = NDArray[np.float64]


class Ratings(NamedTuple):
    """At most one row for each member and film."""

    members: Ids
    films: Ids
    half_stars: Grades  # 1 to 8

    def take(self, rows: Ids | NDArray[np.bool_]) -> "Ratings":
        return Ratings(self.members[rows], self.films[rows], self.half_stars[rows])


class Edges(NamedTuple):
    """At most one row for each member and friend."""

    members: Ids
    friends: Ids
    trust: Grades  # 1 to 10

    def numbered(self, members: Ids) -> "Edges":
        """With each id replaced by its place in `members`, which is ascending."""
        places = members.searchsorted
        return Edges(places(self.members), places(self.friends), self.trust)


def distinct(values: Ids) -> Ids:
    """Like `np.unique`, whose hash table is several times slower than a sort on big columns."""
    ascending = np.sort(values)
    return np.append(ascending[:1], ascending[1:][ascending[1:] != ascending[:-1]])
