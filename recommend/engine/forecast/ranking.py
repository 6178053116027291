"""The order in which films are put forward."""

import numpy as np

from recommend.engine.arrays import Floats
from recommend.engine.forecast.friends import Opinions
from recommend.engine.forecast.taste import Taste

CAUTION = 1.0  # in standard deviations of what is not known about the film
FEW_RATERS = 3
HEARSAY = 8.0  # the whole scale, so that hearsay follows every other film


def promise(taste: Taste, opinions: Opinions) -> Floats:
    """A score in half stars for each of the model's films: the forecast, less a margin for doubt.

    A film that only one or two strangers have rated is hearsay, however much they liked it.
    """
    model = taste.model
    scores = (model.baseline + model.loadings @ taste.leanings.astype(np.float32)).astype(float)
    heard = np.unique(opinions.films)
    rows = model.rows(heard)
    scores[rows] = taste.bell_curves(heard, opinions)[0]
    hearsay = model.raters < FEW_RATERS
    hearsay[rows] = False
    scores -= CAUTION * np.sqrt(model.doubt) + HEARSAY * hearsay
    return scores[:-1]
