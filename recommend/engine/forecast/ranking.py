"""The order in which films are put forward."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from recommend.engine.arrays import Floats, Grades, Ids
from recommend.engine.forecast.friends import NO_OPINIONS, Opinions
from recommend.engine.forecast.model import Compact, Model, positions
from recommend.engine.forecast.taste import Taste

CAUTION = 2.0  # in standard deviations of what is not known about the film
FEW_RATERS = 3
HEARSAY = 8.0  # the whole scale, so that hearsay follows every other film


class Scores(NamedTuple):
    films: Ids  # those that anyone has rated, ascending
    values: Floats  # in half stars; one longer than `films`, the last being for any other film

    def of(self, films: Ids) -> Floats:
        return self.values[positions(self.films, films)]

    def best(self, count: int, among: Ids) -> Ids:
        """The best of some films, best first."""
        scores = self.of(among)
        if count < len(among):
            kept = np.sort(np.argpartition(-scores, count)[:count])
            among, scores = among[kept], scores[kept]
        return among[np.argsort(-scores, kind="stable")]


def score_films(taste: Taste, opinions: Opinions) -> Scores:
    """Each film's forecast, less a margin for doubt."""
    model = taste.model
    scores = model.baseline + model.loadings @ taste.leanings.astype(np.float32)
    heard = np.unique(opinions.films[model.rows(opinions.films) < len(model.films)])
    rows = model.rows(heard)
    scores[rows] = taste.bell_curves(heard, opinions)[0]
    return Scores(model.films, (scores - _margins(model, rows)).astype(float))


def least_happy(model: Model, members: Sequence[tuple[Ids, Grades]], films: Ids) -> Floats:
    """Each film's lowest score among members given by their ratings.

    `films` are ascending, and include all that the members have rated.
    """
    leanings = np.array([Taste(model, *ratings).leanings for ratings in members], np.float32)
    scores = leanings @ model.loadings.T + (model.baseline - _margins(model, NO_OPINIONS.films))
    scores = scores.take(model.rows(films), axis=1)
    for theirs, (rated, half_stars) in zip(scores, members, strict=True):
        # For a rewatch, what they gave it says more than a forecast. On a little-known film it is
        # marked down as the others' scores are, or even a bad rating would not be the lowest.
        is_hearsay = model.raters[model.rows(rated)] < FEW_RATERS
        theirs[films.searchsorted(rated)] = half_stars - HEARSAY * is_hearsay
    lowest: Floats = scores.min(axis=0).astype(float)
    return lowest


def _margins(model: Model, rated_by_friends: Ids) -> Compact:
    """A film that only one or two strangers have rated is hearsay, however much they liked it."""
    hearsay = model.raters < FEW_RATERS
    hearsay[rated_by_friends] = False
    margins = CAUTION * np.sqrt(model.doubt) + np.float32(HEARSAY) * hearsay
    return margins.astype(np.float32, copy=False)
