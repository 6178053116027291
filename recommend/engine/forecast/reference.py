"""Learning about films from people who are not members, such as MovieLens's."""

import numpy as np

from recommend.engine.arrays import NO_EDGES, Ratings, distinct, sampling_stride
from recommend.engine.dataset import last_of_each_pair
from recommend.engine.forecast.facts import Facts
from recommend.engine.forecast.fitting import fit
from recommend.engine.forecast.model import Layer
from recommend.engine.forecast.refinement import RATINGS_AT_ONCE, in_batches, refined

SAMPLED_RATINGS = 3_000_000


def learn_reference(ratings: Ratings, facts: Facts) -> Layer:
    """The sampler gets a bounded sample of the people. The others refine each film.

    To save memory the columns may be of 32 bits, and the people are renumbered in place.
    """
    people = distinct(ratings.members)
    for start in range(0, len(ratings.members), RATINGS_AT_ONCE):
        rows = slice(start, start + RATINGS_AT_ONCE)
        ratings.members[rows] = people.searchsorted(ratings.members[rows])
    stride = sampling_stride(len(ratings.members), SAMPLED_RATINGS)
    members, films, given = last_of_each_pair(*ratings.take(ratings.members % stride == 0))
    sample = Ratings(members.astype(np.int64), films.astype(np.int64), given)
    model = fit(sample, NO_EDGES, facts, detect_shills=False)
    if stride > 1:
        others = in_batches(ratings, ratings.members % stride > 0)
        model = refined(model, distinct(ratings.films).astype(np.int64), others)
    return model.site
