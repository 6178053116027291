"""Fits the shared model. The result depends on the order of the ids, not on their values."""

import numpy as np
from scipy.sparse import csr_array

from recommend.engine.arrays import Edges, Ids, Ratings
from recommend.engine.forecast.choices import study_choices
from recommend.engine.forecast.floods import flooders
from recommend.engine.forecast.friends import Opinions, learn_trust_weights
from recommend.engine.forecast.model import Model, positions
from recommend.engine.forecast.priors import blank_model
from recommend.engine.forecast.sampler import sample
from recommend.engine.forecast.scale import learn_habit

# Habit and trust weights are a handful of numbers, so a sample of the ratings settles them.
SAMPLE_RATINGS = 50_000
SAMPLE_PAIRS = 5_000_000
MOST_LEVERAGE = 0.7


def fit(ratings: Ratings, edges: Edges, *, seed: int = 0, resist_floods: bool = True) -> Model:
    if not len(ratings.members):
        return blank_model()
    rng = np.random.default_rng(seed)
    members = np.unique(np.concatenate([ratings.members, edges.members, edges.friends]))
    films, columns = np.unique(ratings.films, return_inverse=True)
    rows = np.searchsorted(members, ratings.members)
    # One spare column, for the film that nobody has rated.
    matrix = csr_array((ratings.half_stars, (rows, columns)), (len(members), len(films) + 1))
    edges = Edges(*np.searchsorted(members, edges[:2]), edges.trust)
    counted = np.diff(matrix.indptr) > 0
    if resist_floods:
        counted &= ~flooders(_rows_of(matrix), edges, len(members))
    trust = csr_array((edges.trust, edges[:2]), (len(members), len(members)))
    return _fit(films, matrix[counted], trust[counted][:, counted].sorted_indices(), rng)


def _fit(films: Ids, matrix: csr_array, trust: csr_array, rng: np.random.Generator) -> Model:
    rated = csr_array((np.ones(matrix.nnz), matrix.indices, matrix.indptr), matrix.shape)
    choices = study_choices(rated, rng)
    posterior = sample(matrix, choices, rng)

    # What the model would have expected of each rating without having seen it.
    ratings = _rows_of(matrix)
    picked = _pick(ratings, trust, rng)
    given, noise = ratings.half_stars[picked], posterior.member_noise[ratings.members[picked]]
    leverage = np.minimum(posterior.error_variances[picked] / noise, MOST_LEVERAGE)
    means = given - posterior.error_means[picked] / (1 - leverage)
    doubt = leverage / (1 - leverage)

    loadings = posterior.film_means.astype(np.float32)
    loadings[:, 0] = 1
    spread = np.r_[1, posterior.leanings_covariance.diagonal()[1:]]
    return Model(
        films=films,
        raters=rated.sum(axis=0).astype(np.int32),
        baseline=posterior.film_means[:, 0].astype(np.float32),
        loadings=loadings,
        doubt=(posterior.film_variances @ spread).astype(np.float32),
        company=choices.company.astype(np.float32),
        leanings_by_choice=posterior.leanings_by_choice,
        leanings_precision=np.linalg.inv(posterior.leanings_covariance),
        noise=posterior.noise,
        habit=learn_habit(given, means, noise * (1 + doubt), np.ones(8)),
        trust_weights=learn_trust_weights(
            given, means, doubt, noise, _friends_opinions(ratings, trust, picked)
        ),
    )


def _rows_of(matrix: csr_array) -> Ratings:
    table = matrix.tocoo()
    return Ratings(table.row.astype(np.int64), table.col.astype(np.int64), table.data)


def _pick(ratings: Ratings, trust: csr_array, rng: np.random.Generator) -> Ids:
    picked = rng.choice(len(ratings.members), min(len(ratings.members), SAMPLE_RATINGS), False)
    pairs = np.diff(trust.indptr)[ratings.members[picked]].cumsum()
    return np.sort(picked[pairs <= SAMPLE_PAIRS])


def _friends_opinions(ratings: Ratings, trust: csr_array, picked: Ids) -> Opinions:
    """For each picked rating, the author's friends' ratings of the same film."""
    pairs = trust[ratings.members[picked]].tocoo()
    width = ratings.films.max() + 1
    keys = ratings.members * width + ratings.films
    found = positions(keys, pairs.col * width + ratings.films[picked][pairs.row])
    rated = found < len(keys)
    return Opinions(
        pairs.row[rated].astype(np.int64), ratings.half_stars[found[rated]], pairs.data[rated]
    )
