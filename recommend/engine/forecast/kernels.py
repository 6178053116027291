"""The sampler's inner loops. A vector is a bias followed by `SIZE - 1` factors."""

import numpy as np
from numba import njit

from recommend.engine.arrays import Floats, Ids
from recommend.engine.forecast.priors import SIZE


@njit(cache=True, fastmath=True, nogil=True)
def draw_vectors(
    starts: Ids,
    partners: Ids,
    values: Floats,
    partner_vectors: Floats,
    partner_weights: Floats,
    own_weights: Floats,
    prior_means: Floats,
    prior_precision: Floats,
    prior_weights: Floats,
    draws: Floats,
    means: Floats,
) -> None:
    """Turn standard normal `draws` into a posterior draw of each row's vector, in place.

    Each row (a member, or a film) is a Bayesian regression of its values on its partners' factors.
    `means` gets the posterior means.
    """
    precision, pull, loading = np.empty((SIZE, SIZE)), np.empty(SIZE), np.ones(SIZE)
    for row in range(len(draws)):
        for k in range(SIZE):
            pull[k] = 0.0
            for m in range(SIZE):
                precision[k, m] = prior_precision[k, m] * prior_weights[row]
                pull[k] += precision[k, m] * prior_means[row, m]
        for at in range(starts[row], starts[row + 1]):
            partner = partners[at]
            weight = own_weights[row] * partner_weights[partner]
            value = values[at] - partner_vectors[partner, 0]
            for k in range(1, SIZE):
                loading[k] = partner_vectors[partner, k]
            for k in range(SIZE):
                weighted = weight * loading[k]
                pull[k] += weighted * value
                for m in range(SIZE):
                    precision[k, m] += weighted * loading[m]
        _draw_normal(precision, pull, draws, means, row)


@njit(cache=True, fastmath=True, inline="always")
def _draw_normal(precision: Floats, pull: Floats, draws: Floats, means: Floats, row: int) -> None:
    """Cholesky in place, then two triangular solves. LAPACK's overhead is greater at this size."""
    for k in range(SIZE):
        for m in range(k + 1):
            rest = precision[k, m]
            for n in range(m):
                rest -= precision[k, n] * precision[m, n]
            # The diagonal holds reciprocals, which saves the divisions.
            precision[k, m] = 1 / np.sqrt(rest) if m == k else rest * precision[m, m]
        for m in range(k):
            pull[k] -= precision[k, m] * pull[m]
        pull[k] *= precision[k, k]
    for k in range(SIZE - 1, -1, -1):
        rest, mean = pull[k] + draws[row, k], pull[k]
        for m in range(k + 1, SIZE):
            rest -= precision[m, k] * draws[row, m]
            mean -= precision[m, k] * means[row, m]
        draws[row, k], means[row, k] = rest * precision[k, k], mean * precision[k, k]


@njit(cache=True, fastmath=True, nogil=True)
def measure_errors(
    starts: Ids, films: Ids, values: Floats, members: Floats, film_vectors: Floats, errors: Floats
) -> Floats:
    """Fill `errors` with each rating's miss, and return each member's sum of squares."""
    squares = np.zeros(len(members))
    for member in range(len(members)):
        for at in range(starts[member], starts[member + 1]):
            film = films[at]
            error = values[at] - members[member, 0] - film_vectors[film, 0]
            for k in range(1, SIZE):
                error -= members[member, k] * film_vectors[film, k]
            errors[at] = error
            squares[member] += error * error
    return squares
