"""The order in which films are put forward."""

from typing import NamedTuple

import numpy as np

from recommend.engine.arrays import Floats, Ids
from recommend.engine.forecast.friends import Opinions
from recommend.engine.forecast.model import positions
from recommend.engine.forecast.taste import Taste

CAUTION = 1.0  # in standard deviations of what is not known about the film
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
    """Each film's forecast, less a margin for doubt.

    A film that only one or two strangers have rated is hearsay, however much they liked it.
    """
    model = taste.model
    scores = (model.baseline + model.loadings @ taste.leanings.astype(np.float32)).astype(float)
    heard = np.unique(opinions.films[model.rows(opinions.films) < len(model.films)])
    rows = model.rows(heard)
    scores[rows] = taste.bell_curves(heard, opinions)[0]
    hearsay = model.raters < FEW_RATERS
    hearsay[rows] = False
    scores -= CAUTION * np.sqrt(model.doubt) + HEARSAY * hearsay
    return Scores(model.films, scores)
