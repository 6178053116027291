"""Invented communities of any size, for benchmarks and experiments.

Each member and film has a hidden taste vector. Members of one community have similar vectors and
mostly befriend each other. A rating is the film's quality, plus the member's generosity, plus how
well the two vectors agree, plus noise.
"""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from .arrays import Edges, Floats, Ids, Ratings, distinct
from .dataset import Dataset, Review

MAX_FILMS = 87_585  # the size of MovieLens's catalogue
FRIENDS_EACH, RATINGS_EACH, REVIEWS_EACH = 20, 50, 2
TASTE_DIMENSIONS = 6
FRIENDS_IN_COMMUNITY = 0.7
ROWS_AT_ONCE = 1_000_000

VERDICTS = (
    "I gave up on it.",
    "A long slog.",
    "Not for me.",
    "It has its moments, but few.",
    "Decent enough.",
    "Well worth an evening.",
    "Very fine indeed.",
    "One of the best I have seen.",
)
REMARKS = (
    "The ending stayed with me.",
    "The music does much of the work.",
    "It takes its time in the first half.",
    "See it on a big screen if you can.",
    "The small parts are the best written.",
)

Tastes = NDArray[np.float32]


def make_dataset(members: int, seed: int = 0, *, random_trust: bool = False) -> Dataset:
    """Members and films are numbered from 1. The lower a film's id, the more it is rated.

    Trust follows taste, unless `random_trust` is set: then friends are drawn from any community
    and their values are shuffled. The ratings are the same either way.
    """
    edges = make_edges(members, seed, random_trust=random_trust)
    rng = np.random.default_rng([seed, 2])
    ratings = _ratings(rng, _population(members, seed)[1])
    return Dataset.of(ratings, edges, _reviews(rng, ratings, members * REVIEWS_EACH))


def make_edges(members: int, seed: int = 0, *, random_trust: bool = False) -> Edges:
    """The network of `make_dataset`, alone."""
    rng = np.random.default_rng([seed, 1])
    community, tastes = _population(members, seed)
    counts = _heavy_tailed_counts(rng, members, min(FRIENDS_EACH, members / 3), members - 1)
    listers = np.repeat(np.arange(members), counts)
    # Line the members up by community, each as wide as their appeal, and throw darts at the line.
    line = np.argsort(community, kind="stable")
    ends = np.cumsum((counts * rng.lognormal(0, 0.7, members))[line])
    borders = np.append(0, ends)[np.append(0, np.cumsum(np.bincount(community)))]
    local = rng.random(len(listers)) < (0 if random_trust else FRIENDS_IN_COMMUNITY)
    low = np.where(local, borders[community[listers]], 0)
    high = np.where(local, borders[community[listers] + 1], ends[-1])
    friends = line[np.searchsorted(ends[:-1], rng.uniform(low, high))]
    others = listers != friends
    listers, friends = _distinct_pairs(listers[others], friends[others], members)

    tastes /= np.linalg.norm(tastes, axis=1, keepdims=True)
    likeness = _agreement(tastes, listers, tastes, friends)
    trust = np.rint(rng.normal(4.5 + 5 * likeness, 1)).clip(1, 10).astype(np.uint8)
    return Edges(listers + 1, friends + 1, rng.permutation(trust) if random_trust else trust)


def _population(members: int, seed: int) -> tuple[Ids, Tastes]:
    """Each member's community and taste."""
    rng = np.random.default_rng([seed, 0])
    centres = rng.normal(0, 0.85, (max(2, round(members**0.5 / 4)), TASTE_DIMENSIONS))
    community = rng.integers(len(centres), size=members)
    return community, rng.normal(centres[community], 0.5).astype(np.float32)


def _ratings(rng: Generator, tastes: Tastes) -> Ratings:
    members = len(tastes)
    films = min(max(members, 300), MAX_FILMS)
    # Zipf's law with a flattened head. Repeated draws are dropped, so draw a few more.
    popularity = np.cumsum((np.arange(films) + 10.0) ** -1.1)
    counts = _heavy_tailed_counts(rng, members, RATINGS_EACH * 1.12, films)
    raters = np.repeat(np.arange(members), counts)
    rated = np.searchsorted(popularity, rng.uniform(0, popularity[-1], len(raters)))
    raters, rated = _distinct_pairs(raters, rated, films)

    traits = rng.normal(0, 0.45, (films, TASTE_DIMENSIONS)).astype(np.float32)
    score = _agreement(tastes, raters, traits, rated)
    score += rng.normal(5.5, 0.7, films)[rated]
    score += rng.normal(0, 0.6, members)[raters]
    score += rng.normal(0, 0.9, len(score))
    return Ratings(raters + 1, rated + 1, np.rint(score).clip(1, 8).astype(np.uint8))


def _reviews(rng: Generator, ratings: Ratings, count: int) -> list[Review]:
    rows = rng.choice(len(ratings.members), count, replace=False)
    texts = [[f"{verdict} {remark}" for remark in REMARKS] for verdict in VERDICTS]
    columns = [column[rows].tolist() for column in ratings]
    remarks = rng.integers(len(REMARKS), size=count).tolist()
    return [
        Review(member, film, texts[half_stars - 1][remark])
        for member, film, half_stars, remark in zip(*columns, remarks, strict=True)
    ]


def _heavy_tailed_counts(rng: Generator, size: int, mean: float, most: int) -> Ids:
    shares = rng.lognormal(0, 1.1, size)
    counts: Ids = np.rint(shares * mean / shares.mean()).clip(1, most).astype(np.int64)
    return counts


def _distinct_pairs(left: Ids, right: Ids, right_size: int) -> tuple[Ids, Ids]:
    return np.divmod(distinct(left * right_size + right), right_size)


def _agreement(left: Tastes, left_rows: Ids, right: Tastes, right_rows: Ids) -> Floats:
    """Row-wise dot products, in batches to bound the memory."""
    products = np.empty(len(left_rows))
    for start in range(0, len(products), ROWS_AT_ONCE):
        rows = slice(start, start + ROWS_AT_ONCE)
        products[rows] = np.einsum("ij,ij->i", left[left_rows[rows]], right[right_rows[rows]])
    return products
