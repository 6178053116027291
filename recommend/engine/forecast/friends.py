"""How friends' ratings move a forecast, and learning how far they should."""

from itertools import product
from typing import NamedTuple

import numpy as np

from recommend.engine.arrays import NO_GRADES, NO_IDS, Floats, Grades, Ids
from recommend.engine.forecast.priors import TRUST_POWER, TRUST_STRENGTH, trust_weights

# A coarse grid is accurate enough, and lets next to nothing about any one trust value through.
STRENGTHS = TRUST_STRENGTH * 2.0 ** np.arange(-6, 3)
POWERS = (1, 2, 3, 4)
# The variance of the part of a rating that no model foresees, but that a friend's may share.
KINSHIP = 0.3
# A member's most trusted friends are heard, with ties going to the lower id. It is more than most
# clubs have, and hundreds would have too many ratings to read.
FRIENDS_HEARD = 60


class Opinions(NamedTuple):
    """Ratings by one member's friends, with that member's own trust in each."""

    films: Ids
    half_stars: Grades
    trust: Grades


NO_OPINIONS = Opinions(NO_IDS, NO_GRADES, NO_GRADES)


def heed(means: Floats, openness: Floats, opinions: Opinions, weights: Floats) -> Floats:
    """Move each mean toward the friends' ratings, and further the less sure it was.

    `openness` is the variance of the mean, with `KINSHIP`, over the member's noise.
    `means` leave out the member's generosity, and `opinions.films` index them.
    """
    weight = weights[opinions.trust]
    total = np.bincount(opinions.films, weight, len(means))
    stars = np.bincount(opinions.films, weight * opinions.half_stars, len(means))
    return (means + openness * stars) / (1 + openness * total)


def learn_trust_weights(
    given: Floats, means: Floats, variances: Floats, openness: Floats, opinions: Opinions
) -> Floats:
    """The likeliest weights, given ratings and what was expected of them without friends."""

    def surprise(setting: tuple[float, int]) -> float:
        strength, power = setting
        errors = given - heed(means, openness, opinions, trust_weights(strength, power))
        prior = np.log(strength / TRUST_STRENGTH) ** 2 + (power - TRUST_POWER) ** 2 / 2
        return float((errors**2 / variances).sum() + prior)

    return trust_weights(*min(product(STRENGTHS, POWERS), key=surprise))
