"""Learning about films from people who are not members, such as MovieLens's."""

from collections.abc import Iterator

import numpy as np

from recommend.engine.arrays import NO_EDGES, Floats, Ratings, distinct, sampling_stride
from recommend.engine.dataset import last_of_each_pair
from recommend.engine.forecast.facts import Facts
from recommend.engine.forecast.fitting import fit
from recommend.engine.forecast.model import Layer, Model
from recommend.engine.forecast.priors import MEMBER_SPREAD

SAMPLED_RATINGS = 3_000_000
ROWS_AT_ONCE = 1_000_000


def learn_reference(ratings: Ratings, facts: Facts) -> Layer:
    """The sampler gets a bounded sample of the people. The others refine each film's baseline.

    To save memory the columns may be of 32 bits, and the people are renumbered in place.
    """
    people = distinct(ratings.members)
    for rows in _slices(ratings):
        ratings.members[rows] = people.searchsorted(ratings.members[rows])
    stride = sampling_stride(len(ratings.members), SAMPLED_RATINGS)
    members, films, given = last_of_each_pair(*ratings.take(ratings.members % stride == 0))
    sample = Ratings(members.astype(np.int64), films.astype(np.int64), given)
    model = fit(sample, NO_EDGES, facts, detect_shills=False)
    return model.site if stride == 1 else _refined(model, ratings, len(people), stride)


def _slices(ratings: Ratings) -> Iterator[slice]:
    return (slice(at, at + ROWS_AT_ONCE) for at in range(0, len(ratings.members), ROWS_AT_ONCE))


def _refined(model: Model, ratings: Ratings, people: int, stride: int) -> Layer:
    layer, films = model.site, distinct(ratings.films).astype(np.int64)
    known = model.about(films)

    def misses(generosity: Floats, *, by_film: bool) -> Floats:
        """The count and the sum of the unsampled people's misses, for each person or film."""
        totals = np.zeros((2, len(films) if by_film else people))
        for rows in _slices(ratings):
            part = Ratings(ratings.members[rows], ratings.films[rows], ratings.half_stars[rows])
            who, what, given = part.take(part.members % stride > 0)
            what = films.searchsorted(what)
            keys, missed = what if by_film else who, given - known.baseline[what] - generosity[who]
            totals += [np.bincount(keys, each, totals.shape[1]) for each in (None, missed)]
        return totals

    counts, sums = misses(np.zeros(people), by_film=False)
    counts, sums = misses(sums / (counts + layer.noise / MEMBER_SPREAD[0, 0]), by_film=True)
    gain = known.doubt / (layer.noise + counts * known.doubt)
    vectors = np.column_stack([known.baseline + gain * sums, known.factors])
    return layer._replace(
        films=films,
        raters=np.append(known.raters + counts, 0).astype(np.int32),
        vectors=np.vstack([vectors, layer.vectors[-1]]).astype(np.float32),
        doubt=np.append(gain * layer.noise, layer.doubt[-1]).astype(np.float32),
    )
