"""All that one member has said about films."""

from typing import NamedTuple

import numpy as np

from recommend.engine.arrays import NO_GRADES, NO_IDS, Floats, Grades, Ids, distinct
from recommend.engine.forecast.friends import NO_OPINIONS, Opinions
from recommend.engine.forecast.scale import LIKED
from recommend.engine.forecast.watching import INTEREST

UNRATED_INTEREST = 0.7  # of a film that was seen or is wanted
DISMISSED_INTEREST = -0.5


class History(NamedTuple):
    rated: Ids = NO_IDS
    half_stars: Grades = NO_GRADES
    seen: Ids = NO_IDS  # logged or marked, whether rated or not
    wanted: Ids = NO_IDS
    dismissed: Ids = NO_IDS  # "Not for me"
    opinions: Opinions = NO_OPINIONS

    @property
    def settled(self) -> Ids:
        """The films not to offer."""
        return distinct(np.concatenate([self.rated, self.seen, self.dismissed]))

    @property
    def usual(self) -> int:
        """The member's median, the lower of two."""
        given = np.sort(self.half_stars)
        return int(given[(len(given) - 1) // 2]) if len(given) else LIKED - 1

    @property
    def fingerprint(self) -> tuple[bytes, ...]:
        """Equal for equal histories."""
        return tuple(column.tobytes() for column in (*self[:-1], *self.opinions))

    def interest(self) -> tuple[Ids, Floats]:
        """Each film once, with what it says about the films that the member goes for."""
        unrated = np.append(self.seen, self.wanted)
        values = np.r_[
            INTEREST[self.half_stars],
            np.full(len(self.dismissed), DISMISSED_INTEREST),
            np.full(len(unrated), UNRATED_INTEREST),
        ]
        films, first = np.unique(np.r_[self.rated, self.dismissed, unrated], return_index=True)
        return films, values[first]
