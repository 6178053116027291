"""The recommended rating: what the nearest raters of a film thought, weighted by trust."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol

import numpy as np

from .arrays import Grades, Ids
from .checks import grades, require_equal_lengths, whole_number, whole_numbers
from .graph import Network
from .search import Paths, Search
from .tidaltrust import TOLERANCE, exact_trust_along, trust_along

FEW_RATERS = 1200  # up to this many, reading them all is no dearer than asking who is among them
FIRST_PROBE = 300  # members
PROBE_GROWTH = 8


class Raters(Protocol):
    """A film's ratings, wherever they are kept, as members (ascending) and their half stars."""

    def __len__(self) -> int:
        """About how many there are. It affects speed only."""

    def everyone(self) -> tuple[Ids, Grades]: ...

    def among(self, members: Ids) -> tuple[Ids, Grades]: ...


@dataclass(frozen=True)
class RaterArrays:
    members: Ids  # ascending
    half_stars: Grades

    def __post_init__(self) -> None:
        members = whole_numbers("members", self.members)
        half_stars = grades("half_stars", self.half_stars, 1, 8)
        require_equal_lengths(members=members, half_stars=half_stars)
        if (members[1:] <= members[:-1]).any():
            raise ValueError("members must be in ascending order, each once.")
        vars(self).update(members=members, half_stars=half_stars)  # The dataclass is frozen.

    def __len__(self) -> int:
        return len(self.members)

    def everyone(self) -> tuple[Ids, Grades]:
        return self.members, self.half_stars

    def among(self, members: Ids) -> tuple[Ids, Grades]:
        places = self.members.searchsorted(members).clip(max=len(self) - 1)
        places = np.sort(places[self.members[places] == members])
        return self.members[places], self.half_stars[places]


@dataclass(frozen=True)
class Recommendation:
    """The nearest raters of a film. Only the two ratings depend on any trust value."""

    paths: Paths
    given: Grades  # each rater's half stars

    @property
    def raters(self) -> Ids:
        return self.paths.members[: self.paths.sink_count]

    @property
    def depth(self) -> int:
        return int(self.paths.levels[0])

    @property
    def through(self) -> Ids:
        """The source's friends who lie on a shortest path to a rater, or are one."""
        return np.sort(self.paths.members[self.paths.levels == 1])

    def half_stars(self) -> int:
        """The trust-weighted mean of all the nearest raters, with halves rounded up."""
        trust = trust_along(self.paths)
        mean = float(trust @ self.given / trust.sum())
        if abs(mean % 1 - 0.5) > TOLERANCE:
            return round(mean)
        exact = exact_trust_along(self.paths, np.arange(len(trust)))
        total = sum(t * given for t, given in zip(exact, self.given.tolist(), strict=True))
        return _round_half_up(Fraction(total, sum(exact)))

    def half_stars_of_strongest(self) -> int:
        """The paper's prose reading: the mean of the most trusted of the nearest raters."""
        trust = trust_along(self.paths)
        strongest = np.flatnonzero(trust >= trust.max() - TOLERANCE)
        if np.ptp(self.given[strongest]):  # only then can it matter who is strongest
            exact = np.array(exact_trust_along(self.paths, strongest))
            strongest = strongest[exact == exact.max()]
        return _round_half_up(Fraction(int(self.given[strongest].sum()), len(strongest)))


def recommend(network: Network, source: int, raters: Raters) -> Recommendation | None:
    """None if no rater can be reached. The source's own rating never counts."""
    with Search(network, whole_number("source", source)) as search:
        members, half_stars = _candidates(search, raters)
        paths = search.paths_to(members, nearest_only=True)
    if not paths.sink_count:
        return None
    return Recommendation(
        paths, half_stars[members.searchsorted(paths.members[: paths.sink_count])]
    )


def _candidates(search: Search, raters: Raters) -> tuple[Ids, Grades]:
    """Some raters, the nearest among them. For a popular film, ask the near levels first."""
    if len(raters) <= FEW_RATERS:
        return raters.everyone()
    room = FIRST_PROBE
    while search.next_effort < len(raters):
        search.advance()
        levels, asked = [search.frontier], len(search.frontier)
        while len(search.frontier) and asked + search.next_effort <= room:
            search.advance()
            levels.append(search.frontier)
            asked += len(search.frontier)
        found = raters.among(np.concatenate(levels))
        if len(found[0]) or not len(search.frontier):
            return found
        room *= PROBE_GROWTH
    return raters.everyone()


def _round_half_up(value: Fraction) -> int:
    return math.floor(value + Fraction(1, 2))
