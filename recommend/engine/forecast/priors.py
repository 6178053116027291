"""What the forecast assumes before it has seen a rating."""

import numpy as np

from recommend.engine.arrays import Floats
from recommend.engine.forecast.facts import (
    ACCLAIM,
    FEATURES,
    OF_ERAS,
    OF_GENRES,
    OF_TRAITS,
    REACH,
    UNLABELLED,
)

ANIMATION, DOCUMENTARY, DRAMA, FAMILY, HORROR = 2, 6, 7, 8, 12  # bits of a genre mask

SIZE = 9  # of a member's or a film's vector: a bias, then the factors
CENTRE = 5.5
NOISE = 1.7
NOISE_EVIDENCE = 10  # how many of a member's own ratings the typical noise is worth
# The variances of a bias and of each factor.
MEMBER_SPREAD = np.diag([0.7] + [0.2] * (SIZE - 1))
FILM_SPREAD = np.diag([0.5] + [0.2] * (SIZE - 1))
# The variance of a rating that comes from knowing nothing of the film, or only its labels.
DOUBT = 0.8
LABELLED_DOUBT = 0.25

# What each of a film's features adds to the rating expected from anyone…
SHARED_LEANINGS = np.zeros(FEATURES)
SHARED_LEANINGS[[ACCLAIM, UNLABELLED]] = 1.0, -0.6
SHARED_LEANINGS[OF_ERAS] = 0.4, 0.4, -0.1, -0.1, 0
SHARED_LEANINGS[[ANIMATION, DOCUMENTARY, DRAMA, FAMILY, HORROR]] = 0.2, 0.5, 0.3, -0.25, -0.3
# …and the variance of that among members.
LEANINGS_SPREAD = np.zeros(FEATURES)
LEANINGS_SPREAD[OF_GENRES] = 0.06
LEANINGS_SPREAD[OF_TRAITS] = 0.04
LEANINGS_SPREAD[OF_ERAS] = 0.15
LEANINGS_SPREAD[[REACH, ACCLAIM, UNLABELLED]] = 0.04, 0.04, 0.04
# Members also differ in how closely they follow the crowd, and in whose films they like.
CONFORMITY_SPREAD = 0.08
DIRECTOR_SPREAD = 0.2
SERIES_SPREAD = 0.7
LEFT_BY_REFERENCE = 0.6  # the share of those leanings that a reference's factors do not explain

TRUST_STRENGTH = 1.0
TRUST_POWER = 3


def trust_weights(strength: float = TRUST_STRENGTH, power: int = TRUST_POWER) -> Floats:
    """What a friend's rating counts for, indexed by trust."""
    return strength * (np.arange(11) / 10) ** power
