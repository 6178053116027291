"""The paper's baseline: user-to-user collaborative filtering by Pearson correlation."""

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from recommend.engine.arrays import Floats, Ids, Ratings

MOST_NEIGHBOURS = 1_500  # of a film with more raters, evenly spaced ones are consulted
FULL_OVERLAP = 50  # a correlation over fewer films in common is scaled down in proportion


def pearson_predictions(ratings: Ratings, rows: Ids) -> Floats:
    """Predicts each of these ratings from all the others. NaN where there is no neighbour."""
    members = np.unique(ratings.members, return_inverse=True)[1]
    films = np.unique(ratings.films, return_inverse=True)[1]
    if not len(rows):
        return np.zeros(0)
    by_member = csr_array((ratings.half_stars.astype(np.float64), (members, films)))
    predictions: Floats = _predict(
        *(members[rows], films[rows], by_member.sum(axis=1) / np.diff(by_member.indptr)),
        *_parts(by_member),
        *_parts(csr_array(by_member.T)),
    )
    return predictions.clip(1, 8)


def _parts(matrix: csr_array) -> tuple[Ids, Ids, Floats]:
    return matrix.indptr.astype(np.int64), matrix.indices.astype(np.int64), matrix.data


@njit(cache=True)
def _predict(
    members: Ids,
    films: Ids,
    means: Floats,
    starts: Ids,
    rated: Ids,
    given: Floats,
    film_starts: Ids,
    raters: Ids,
    received: Floats,
) -> Floats:
    """The member's mean, plus how far like-minded raters put the film above their own means."""
    predictions, own = np.full(len(members), np.nan), np.zeros(len(film_starts))
    for pair in range(len(members)):
        member, film = members[pair], films[pair]
        mine = slice(starts[member], starts[member + 1])
        own[rated[mine]] = given[mine]
        held_out, own[film] = own[film], 0
        total = weights = 0.0
        first, last = film_starts[film], film_starts[film + 1]
        for at in range(first, last, 1 + (last - first) // MOST_NEIGHBOURS):
            other = raters[at]
            theirs = slice(starts[other], starts[other + 1])
            weight = _likeness(own, rated[theirs], given[theirs])
            if other != member and weight > 0:
                total += weight * (received[at] - means[other])
                weights += weight
        if weights:
            mean = (given[mine].sum() - held_out) / (len(given[mine]) - 1)
            predictions[pair] = mean + total / weights
        own[rated[mine]] = 0
    return predictions


@njit(cache=True)
def _likeness(own: Floats, films: Ids, given: Floats) -> float:
    n = x = y = xx = yy = xy = 0.0
    for at in range(len(films)):
        a, b = own[films[at]], given[at]
        if a:
            n, x, y, xx, yy, xy = n + 1, x + a, y + b, xx + a * a, yy + b * b, xy + a * b
    spread = (n * xx - x * x) * (n * yy - y * y)
    return float((n * xy - x * y) / spread**0.5 * min(1, n / FULL_OVERLAP)) if spread else 0.0
