"""Fits the shared model. The result depends on the order of the ids, not on their values."""

import numpy as np
from scipy.sparse import csr_array

from recommend.engine.arrays import Edges, Floats, Ids, Ratings, distinct, positions
from recommend.engine.checks import checked_edges, checked_ratings, require_each_pair_once
from recommend.engine.forecast.choices import study_choices
from recommend.engine.forecast.facts import NO_FACTS, Facts
from recommend.engine.forecast.friends import KINSHIP, Opinions, learn_trust_weights
from recommend.engine.forecast.model import NO_LAYER, Layer, Model
from recommend.engine.forecast.priors import DOUBT
from recommend.engine.forecast.sampler import Posterior, sample
from recommend.engine.forecast.scale import learn_habit
from recommend.engine.forecast.shill_detection import find_shills

# Habit and trust weights are a handful of numbers, so a sample of the ratings settles them.
SAMPLE_RATINGS = 50_000
SAMPLE_PAIRS = 5_000_000
MOST_LEVERAGE = 0.4  # undoing more of a rating's pull adds more noise than it removes bias
NO_FILM = -1


def fit(
    ratings: Ratings,
    edges: Edges,
    facts: Facts = NO_FACTS,
    reference: Layer = NO_LAYER,
    *,
    seed: int = 0,
    detect_shills: bool = True,
) -> Model:
    """`facts` and `reference` go by the same film ids as the ratings."""
    ratings, edges = checked_ratings(ratings), checked_edges(edges)
    before = Model(facts, reference)
    if not len(ratings.members):
        return before
    rng = np.random.default_rng(seed)
    members = distinct(np.concatenate([distinct(ids) for ids in (ratings.members, *edges[:2])]))
    films, columns = np.unique(ratings.films, return_inverse=True)
    rows = np.searchsorted(members, ratings.members)
    # One spare column, for the film that nobody has rated.
    matrix = csr_array((ratings.half_stars, (rows, columns)), (len(members), len(films) + 1))
    trust = csr_array((edges.trust, edges.numbered(members)[:2]), (len(members), len(members)))
    require_each_pair_once("ratings", matrix.nnz < len(rows))
    require_each_pair_once("edges", trust.nnz < len(edges.members))
    counted = np.diff(matrix.indptr) > 0
    if detect_shills:
        counted &= ~find_shills(_rows_of(matrix), trust)
    return _fit(before, films, matrix[counted], trust[counted][:, counted].sorted_indices(), rng)


def _fit(
    before: Model,
    films: Ids,
    matrix: csr_array,
    trust: csr_array,
    rng: np.random.Generator,
) -> Model:
    known = before.about(np.append(films, NO_FILM))
    choices = study_choices(films, matrix, rng)
    posterior = sample(matrix, known, choices, rng)
    vectors = posterior.film_means
    vectors[:-1, 0] += known.baseline[:-1]
    spreads = np.r_[1, posterior.leanings_covariance.diagonal()[1:]]
    doubt = posterior.film_variances @ spreads
    habit, trust_weights = _calibrate(_rows_of(matrix), trust, posterior, doubt, rng)
    doubt[-1] = posterior.film_covariance.diagonal() @ spreads / DOUBT
    site = Layer(
        films=films,
        raters=np.bincount(matrix.indices, minlength=len(doubt)).astype(np.int32),
        vectors=vectors.astype(np.float32),
        doubt=doubt.astype(np.float32),
        vectors_by_feature=posterior.vectors_by_feature,
        leanings_by_choice=posterior.leanings_by_choice,
        leanings_covariance=posterior.leanings_covariance,
        noise=posterior.noise,
        habit=habit,
        watching=choices.watching,
    )
    return Model(before.facts, before.reference, site, trust_weights)


def _calibrate(
    ratings: Ratings,
    trust: csr_array,
    posterior: Posterior,
    doubt: Floats,
    rng: np.random.Generator,
) -> tuple[Floats, Floats]:
    """The site's habit and trust weights, from what each rating would have been forecast to be."""
    picked = _pick(ratings, trust, rng)
    members, films, given = ratings.take(picked)
    noise, generosity = posterior.member_noise[members], posterior.generosity[members]
    # A member's mean over their ratings, since the few draws make each one's variance too noisy.
    beyond_film = np.bincount(ratings.members, posterior.error_variances - doubt[ratings.films])
    of_taste = np.maximum(beyond_film / np.bincount(ratings.members), 0)[members]
    # Dividing by this undoes a rating's own pull on the fit.
    unseen = 1 - np.minimum((of_taste + doubt[films]) / noise, MOST_LEVERAGE)
    means, variances = given - posterior.error_means[picked] / unseen, noise / unseen
    openness = (of_taste / unseen + doubt[films] + KINSHIP) / noise
    opinions = _friends_opinions(ratings, trust, picked)
    return (
        learn_habit(given, means, variances, np.ones(8)),
        learn_trust_weights(given - generosity, means - generosity, variances, openness, opinions),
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
