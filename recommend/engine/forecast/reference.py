"""Learning about films from people who are not members, such as MovieLens's."""

import numpy as np

from recommend.engine.arrays import NO_EDGES, Floats, Ids, Ratings, positions
from recommend.engine.forecast.facts import Facts
from recommend.engine.forecast.fitting import fit
from recommend.engine.forecast.model import Layer, Model
from recommend.engine.forecast.priors import MEMBER_SPREAD

SAMPLED_RATINGS = 5_000_000
ROWS_AT_ONCE = 1_000_000


def learn_reference(ratings: Ratings, facts: Facts) -> Layer:
    """People and films are numbered densely, from 0. Their columns may be of 32 bits.

    The sampler gets a bounded sample of the people. The others only refine each film's baseline.
    """
    stride = -(-len(ratings.members) // SAMPLED_RATINGS)
    is_sampled = ratings.members % stride == 0
    people, films, half_stars = ratings.take(is_sampled)
    sampled = Ratings(people.astype(np.int64), films.astype(np.int64), half_stars)
    model = fit(sampled, NO_EDGES, facts, detect_shills=False)
    del sampled, people, films
    return model.site if stride == 1 else _refined(model, ratings, stride)


def renumbered(layer: Layer, films: Ids, known_as: Ids) -> Layer:
    """The layer for `films`, which are ascending, and which it knows by the ids `known_as`."""

    def matches(its_films: Ids) -> tuple[Ids, Ids]:
        rows = positions(its_films, known_as)
        found = rows < len(its_films)
        return films[found], np.append(rows[found], len(its_films))

    (rated, rows), (watched, at) = matches(layer.films), matches(layer.watching.films)
    per_film = ("shares", "patterns", "damping", "gain", "item_embeddings")
    watching = {name: getattr(layer.watching, name)[at] for name in per_film}
    return layer._replace(
        films=rated,
        raters=layer.raters[rows],
        vectors=layer.vectors[rows],
        doubt=layer.doubt[rows],
        watching=layer.watching._replace(films=watched, **watching),
    )


def _refined(model: Model, ratings: Ratings, stride: int) -> Layer:
    layer, size = model.site, int(ratings.films.max()) + 1
    known = model.about(np.arange(size))

    def misses(by: Ids, length: int, generosity: Floats) -> tuple[Floats, Floats]:
        """The count and the sum of the other people's misses, for each person or film."""
        counts, sums = np.zeros((2, length))
        for start in range(0, len(by), ROWS_AT_ONCE):
            rows = np.arange(start, min(start + ROWS_AT_ONCE, len(by)))
            rows = rows[ratings.members[rows] % stride > 0]
            people, films, given = ratings.take(rows)
            counts += np.bincount(by[rows], minlength=length)
            sums += np.bincount(by[rows], given - known.baseline[films] - generosity[people], length)
        return counts, sums

    people = int(ratings.members.max()) + 1
    counts, sums = misses(ratings.members, people, np.zeros(people))
    counts, sums = misses(ratings.films, size, sums / (counts + layer.noise / MEMBER_SPREAD[0, 0]))
    gain = known.doubt / (layer.noise + counts * known.doubt)
    raters = known.raters + counts.astype(np.int64)
    films = np.flatnonzero(raters)
    vectors = np.column_stack([known.baseline + gain * sums, known.factors])
    return layer._replace(
        films=films,
        raters=np.append(raters[films], 0).astype(np.int32),
        vectors=np.vstack([vectors[films], layer.vectors[-1]]).astype(np.float32),
        doubt=np.append((gain * layer.noise)[films], layer.doubt[-1]).astype(np.float32),
    )
