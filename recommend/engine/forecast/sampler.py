"""Bayesian matrix factorisation by Gibbs sampling.

    rating = centre + member's bias + film's bias + member's factors · film's factors + noise

Each member has a noise level of their own. The prior mean of each vector is a regression on who
rated what, so a film with two ratings borrows from films with a like audience.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from recommend.engine.arrays import Floats
from recommend.engine.forecast.choices import Choices, standardiser
from recommend.engine.forecast.kernels import SIZE, draw_vectors, measure_errors
from recommend.engine.forecast.priors import CENTRE, NOISE, NOISE_EVIDENCE

SWEEPS = 70
WARM_UP = 15
RIDGE = 40.0
# The variance of rounding to a half star. With no floor, equal ratings drive the noise to 0.
LEAST_NOISE = 1 / 12
# Before any data: the variances of a bias and of each factor, and how many rows that is worth.
SPREAD = np.diag([0.5] + [0.2] * (SIZE - 1))
SPREAD_EVIDENCE = 40


class Posterior(NamedTuple):
    film_means: Floats  # the bias includes the centre
    film_variances: Floats
    leanings_by_choice: Floats
    leanings_covariance: Floats
    noise: float
    member_noise: Floats
    generosity: Floats  # each member's bias, 0 for the typical rater
    error_means: Floats  # for each rating, in the matrix's order
    error_variances: Floats


class _Side:
    """The members, or the films: their ratings, current vectors and current prior."""

    def __init__(self, values: csr_array, features: Floats) -> None:
        self.starts = values.indptr.astype(np.int64)
        self.partners = values.indices.astype(np.int64)
        self.values = values.data
        self.standardiser = standardiser(features)
        self.features = features @ self.standardiser
        ridge = RIDGE * np.eye(features.shape[1])
        self.uncertainty = np.linalg.inv(self.features.T @ self.features + ridge)
        self.uncertainty_root = np.linalg.cholesky(self.uncertainty)
        self.weights = np.ones(len(features))
        self.vectors = np.zeros((len(features), SIZE))
        self.slopes = np.zeros((features.shape[1], SIZE))
        self.covariance = SPREAD

    def draw(self, other: "_Side", rng: np.random.Generator) -> None:
        """Draw the vectors given the other side's, then the prior given the vectors."""
        rng.standard_normal(out=self.vectors)
        draw_vectors(
            *(self.starts, self.partners, self.values, other.vectors, other.weights, self.weights),
            *(self.features @ self.slopes, np.linalg.inv(self.covariance), self.vectors),
        )
        products = self.features.T @ self.vectors
        slopes = self.uncertainty @ products
        scatter = self.vectors.T @ self.vectors - products.T @ slopes + SPREAD_EVIDENCE * SPREAD
        self.covariance = scatter / (len(self.vectors) + SPREAD_EVIDENCE)
        wobble = self.uncertainty_root @ rng.standard_normal(slopes.shape)
        self.slopes = slopes + wobble @ np.linalg.cholesky(self.covariance).T


class _Moments:
    """The running mean and variance of the draws kept."""

    def __init__(self, like: Floats) -> None:
        self.sums, self.squares = np.zeros_like(like), np.zeros_like(like)

    def add(self, draw: Floats) -> None:
        self.sums += draw
        self.squares += draw * draw

    @property
    def mean(self) -> Floats:
        return self.sums / (SWEEPS - WARM_UP)

    @property
    def variance(self) -> Floats:
        return np.maximum(self.squares / (SWEEPS - WARM_UP) - self.mean**2, 0)


def sample(matrix: csr_array, choices: Choices, rng: np.random.Generator) -> Posterior:
    """`matrix` holds half stars, a row for each member and a column for each film."""
    centre = (matrix.sum() + NOISE_EVIDENCE * CENTRE) / (matrix.nnz + NOISE_EVIDENCE)
    centred = csr_array((matrix.data - centre, matrix.indices, matrix.indptr), matrix.shape)
    members = _Side(centred, choices.member_features)
    films = _Side(csr_array(centred.T), choices.film_features)
    counts, errors, noise = np.diff(members.starts), np.empty(matrix.nnz), NOISE
    members.weights /= noise

    def state() -> list[Floats]:
        personal = [members.weights, members.vectors[:, 0]]
        return [films.vectors, members.slopes, members.covariance, *personal, errors]

    kept = [_Moments(part) for part in state()]
    for sweep in range(SWEEPS):
        members.draw(films, rng)
        films.draw(members, rng)
        squares = measure_errors(
            members.starts, members.partners, members.values, members.vectors, films.vectors, errors
        )
        members.weights = rng.chisquare(NOISE_EVIDENCE + counts) / (
            NOISE_EVIDENCE * noise + squares
        )
        noise = max(LEAST_NOISE, (len(counts) + 1) / (members.weights.sum() + 1 / NOISE))
        if sweep >= WARM_UP:
            for moments, part in zip(kept, state(), strict=True):
                moments.add(part)

    vectors, slopes, covariance, weights, biases, misses = kept
    # The ratings fix only the sum of the two biases, so move what all raters share to the films.
    typical = np.average(biases.mean, weights=counts)
    leanings_by_choice = members.standardiser @ slopes.mean
    leanings_by_choice[0, 0] -= typical
    return Posterior(
        film_means=vectors.mean + (centre + typical) * np.eye(SIZE)[0],
        film_variances=vectors.variance,
        leanings_by_choice=leanings_by_choice,
        leanings_covariance=covariance.mean,
        noise=float(noise),
        member_noise=1 / weights.mean,
        generosity=biases.mean - typical,
        error_means=misses.mean,
        error_variances=misses.variance,
    )
