"""From a bell curve to the eight half stars that people really give."""

import numpy as np

from recommend.engine.arrays import Floats, Grades, Ids

HALF_STARS = np.arange(1, 9)
LIKED = 6
# A range widens by whole half stars, so one that must hold 80% holds 86% on average.
RANGE_HOLDS = 0.77
HABIT_EVIDENCE = 3.0

_BORDERS = HALF_STARS[:-1] + 0.5
_LOWS, _HIGHS = np.triu_indices(8)
_SPANS = (np.arange(8)[:, None] >= _LOWS) & (np.arange(8)[:, None] <= _HIGHS)


def chances(means: Floats, variances: Floats, habit: Floats) -> Floats:
    """For each mean, the chance of each half star: a logistic curve, reweighted by habit."""
    below = np.zeros((len(means), 9))
    below[:, 1:-1] = np.tanh(0.85 * (_BORDERS - means[:, None]) / np.sqrt(variances)[:, None])
    below[:, 0], below[:, -1] = -1, 1
    weights = (below[:, 1:] - below[:, :-1] + 1e-6) * habit
    shares: Floats = weights / weights.sum(axis=1, keepdims=True)
    return shares


def learn_habit(given: Grades, means: Floats, variances: Floats, prior: Floats) -> Floats:
    """Scale `prior` by how often each half star was given, against how often it was expected."""
    expected = chances(means, variances, prior).sum(axis=0)
    seen = np.bincount(given, minlength=9)[1:]
    habit: Floats = prior * (seen + HABIT_EVIDENCE) / (expected + HABIT_EVIDENCE)
    return habit


def median_and_range(shares: Floats) -> tuple[Ids, Ids, Ids]:
    """The median, which is the half star closest on average, and the 80% range."""
    median = (shares.cumsum(axis=1) < 0.5).sum(axis=1)
    held = shares @ _SPANS
    # Of equally narrow ranges, take the one that holds most. Any such range includes the median.
    best = np.where(held >= RANGE_HOLDS, _HIGHS - _LOWS - held / 2, np.inf).argmin(axis=1)
    return median + 1, _LOWS[best] + 1, _HIGHS[best] + 1
