"""What the forecast assumes before it has seen a rating."""

import numpy as np

from recommend.engine.arrays import Floats
from recommend.engine.forecast.model import Model

CENTRE = 5.5
NOISE = 2.0
NOISE_EVIDENCE = 8  # how many of a member's own ratings the site's typical noise is worth
TRUST_STRENGTH = 1.0
TRUST_POWER = 2


def trust_weights(strength: float, power: int) -> Floats:
    """What a friend's rating counts for, indexed by trust. At 1 it counts as one's own would."""
    return strength * (np.arange(11) / 10) ** power


def blank_model() -> Model:
    """For a site that has had no fit: it learns a member's generosity and hears their friends."""
    return Model(
        films=np.zeros(0, np.int64),
        raters=np.zeros(1, np.int32),
        baseline=np.full(1, CENTRE, np.float32),
        loadings=np.ones((1, 1), np.float32),
        doubt=np.ones(1, np.float32),
        item_embeddings=np.zeros((1, 0), np.float32),
        leanings_by_choice=np.zeros((2, 1)),
        leanings_precision=np.full((1, 1), 2.0),
        noise=NOISE,
        habit=np.ones(8),
        trust_weights=trust_weights(TRUST_STRENGTH, TRUST_POWER),
    )
