"""Summary figures. Each is None, never NaN, where there is nothing to measure."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from recommend.engine.arrays import Floats

Report = dict[str, Any]  # plain JSON
Progress = Callable[[str, float], None]  # the step now starting, and the share already done


def mean(values: NDArray[Any]) -> float | None:
    return float(values.mean()) if len(values) else None


def paired_p(first: Floats, second: Floats) -> float | None:
    """The two-tailed p-value of a paired t-test."""
    differences = first - second
    if len(differences) < 2 or np.ptp(differences) < 1e-9:
        return None
    t = differences.mean() / differences.std(ddof=1) * np.sqrt(len(differences))
    return _two_sided_p(t, len(differences) - 1)


def clustered_p(differences: Floats, members: Floats) -> float | None:
    """The same for a mean difference, allowing that one member's ratings go together."""
    _, groups, counts = np.unique(members, return_inverse=True, return_counts=True)
    if len(counts) < 2:
        return None
    spread = np.linalg.norm(np.bincount(groups, differences) - counts * differences.mean())
    if spread < 1e-9:
        return None
    t = differences.sum() / spread * np.sqrt(1 - 1 / len(counts))
    return _two_sided_p(t, len(counts) - 1)


def _two_sided_p(t: float, degrees_of_freedom: int) -> float:
    from scipy.special import stdtr  # It takes 9 MB, which pages need not.

    return float(2 * stdtr(degrees_of_freedom, -abs(t)))


def errors(given: Floats, expected: Floats, shown: Floats) -> Report:
    """Takes half stars, and reports stars."""
    misses = (expected - given) / 2
    squared = mean(misses**2)
    return {
        "mae": mean(abs(misses)),
        "rmse": None if squared is None else squared**0.5,
        "half_star_mae": mean(abs(shown - given) / 2),
    }
