"""Bayesian matrix factorisation by Gibbs sampling.

    rating = baseline + member's bias + film's bias + member's factors · film's factors + noise

Each member has a noise level of their own. The prior mean of each vector is a regression on who
rated what and on the film's features, so a film with two ratings borrows from films like it.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from recommend.engine.arrays import Floats
from recommend.engine.forecast.choices import Choices, standardiser
from recommend.engine.forecast.kernels import draw_vectors, measure_errors
from recommend.engine.forecast.model import Knowledge
from recommend.engine.forecast.priors import (
    DOUBT,
    FILM_SPREAD,
    MEMBER_SPREAD,
    NOISE,
    NOISE_EVIDENCE,
    SIZE,
)

# The fewer the ratings, the more that extra sweeps help, and the less they cost.
SWEEPS, MOST_SWEEPS, SWEPT_RATINGS = 70, 150, 20_000_000
WARM_UP = 15
RIDGE = 40.0
# A few members' quirks would pass for trends, so this is shared among them and added to the ridge.
SMALL_SITE_RIDGE = 20_000.0
FEATURE_SCALE = 1.5  # beside the choices, which are standardised
LEVEL_EVIDENCE = 3  # members: the level of one or two says little about the site's
# The variance of rounding to a half star. With no floor, equal ratings drive the noise to 0.
LEAST_NOISE = 1 / 12
SPREAD_EVIDENCE = 40  # how many members, or films, the prior spread is worth


class Posterior(NamedTuple):
    film_means: Floats  # the bias is on top of the baseline known before
    film_variances: Floats
    film_covariance: Floats  # of a film with the usual doubt and no ratings
    vectors_by_feature: Floats
    leanings_by_choice: Floats
    leanings_covariance: Floats
    noise: float
    member_noise: Floats
    generosity: Floats  # each member's bias, 0 for the typical rater
    error_means: Floats  # for each rating, in the matrix's order
    error_variances: Floats


class _Side:
    """The members, or the films: their ratings, current vectors and current prior."""

    def __init__(
        self, values: csr_array, features: Floats, spread: Floats, sureness: Floats, ridge: float
    ) -> None:
        """A row's prior covariance is the side's, divided by its `sureness`."""
        self.starts = values.indptr.astype(np.int64)
        self.partners = values.indices.astype(np.int64)
        self.values = values.data
        self.features, self.spread, self.sureness = features, spread, sureness
        self.weighted_features = features.T * sureness
        self.uncertainty = np.linalg.inv(
            self.weighted_features @ self.features + ridge * np.eye(features.shape[1])
        )
        self.uncertainty_root = np.linalg.cholesky(self.uncertainty)
        self.weights = np.ones(len(features))
        self.vectors, self.means = np.zeros((2, len(features), SIZE))
        self.slopes = self.mean_slopes = np.zeros((features.shape[1], SIZE))
        self.covariance = spread

    def draw(self, other: "_Side", rng: np.random.Generator) -> None:
        """Draw the vectors given the other side's, then the prior given the vectors."""
        rng.standard_normal(out=self.vectors)
        precision = np.linalg.inv(self.covariance).astype(np.float64)
        draw_vectors(
            *(self.starts, self.partners, self.values, other.vectors, other.weights, self.weights),
            *(self.features @ self.slopes, precision, self.sureness),
            *(self.vectors, self.means),
        )
        products = self.weighted_features @ self.vectors
        slopes = self.uncertainty @ products
        scatter = (self.vectors.T * self.sureness) @ self.vectors - products.T @ slopes
        self.covariance = (scatter + SPREAD_EVIDENCE * self.spread) / (
            len(self.vectors) + SPREAD_EVIDENCE
        )
        wobble = self.uncertainty_root @ rng.standard_normal(slopes.shape)
        self.mean_slopes = slopes
        self.slopes = slopes + wobble @ np.linalg.cholesky(self.covariance).T


class _Moments:
    """The running mean and variance of the draws kept."""

    def __init__(self, like: Floats) -> None:
        self.count, self.sums, self.squares = 0, np.zeros_like(like), np.zeros_like(like)

    def add(self, draw: Floats) -> None:
        self.count += 1
        self.sums += draw
        self.squares += draw * draw

    @property
    def mean(self) -> Floats:
        return self.sums / self.count

    @property
    def variance(self) -> Floats:
        return np.maximum(self.squares / self.count - self.mean**2, 0)


def sample(
    matrix: csr_array, known: Knowledge, choices: Choices, rng: np.random.Generator
) -> Posterior:
    """`matrix` holds half stars, a row for each member and a column for each known film."""
    surprises = matrix.data - known.baseline[matrix.indices]
    credence = matrix.shape[0] / (matrix.shape[0] + LEVEL_EVIDENCE)
    centre = credence * surprises.mean()
    centred = csr_array((surprises - centre, matrix.indices, matrix.indptr), matrix.shape)
    ridge = RIDGE + SMALL_SITE_RIDGE / matrix.shape[0]
    scaling = standardiser(choices.member_features)
    members = _Side(
        centred, choices.member_features @ scaling, MEMBER_SPREAD, np.ones(matrix.shape[0]), ridge
    )
    used = np.flatnonzero(known.features.any(axis=0))
    film_features = np.hstack(
        [
            choices.film_features @ standardiser(choices.film_features),
            FEATURE_SCALE * known.features[:, used],
        ]
    )
    films = _Side(csr_array(centred.T), film_features, FILM_SPREAD, DOUBT / known.doubt, ridge)
    counts, errors, noise = np.diff(members.starts), np.empty(matrix.nnz), NOISE
    members.weights /= noise

    def state() -> list[Floats]:
        of_films = [films.means, films.vectors, films.mean_slopes, films.covariance]
        of_members = [members.mean_slopes, members.covariance, members.weights, members.means[:, 0]]
        return [*of_films, *of_members, errors]

    kept = [_Moments(part) for part in state()]
    for sweep in range(min(max(SWEEPS, SWEPT_RATINGS // matrix.nnz), MOST_SWEEPS)):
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

    means, vectors, film_slopes, film_covariance, slopes, covariance, weights, biases, misses = kept
    # The ratings fix only the sum of the two biases, so move what all raters share to the films.
    typical = credence * np.average(biases.mean, weights=counts)
    leanings_by_choice = scaling @ slopes.mean
    leanings_by_choice[0, 0] -= typical
    vectors_by_feature = np.zeros((known.features.shape[1], SIZE))
    vectors_by_feature[used] = FEATURE_SCALE * film_slopes.mean[choices.film_features.shape[1] :]
    return Posterior(
        film_means=means.mean + (centre + typical) * np.eye(SIZE)[0],
        film_variances=vectors.variance,
        film_covariance=film_covariance.mean,
        vectors_by_feature=vectors_by_feature,
        leanings_by_choice=leanings_by_choice,
        leanings_covariance=covariance.mean,
        noise=float(noise),
        member_noise=1 / weights.mean,
        generosity=biases.mean - typical,
        error_means=misses.mean,
        error_variances=misses.variance,
    )
