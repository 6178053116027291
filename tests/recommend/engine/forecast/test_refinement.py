import numpy as np

from recommend.engine.arrays import Edges, Ratings
from recommend.engine.dataset import Dataset
from recommend.engine.forecast.model import BLANK_MODEL
from recommend.engine.predictions import fit_dataset
from recommend.engine.synthetic import make_dataset


def test_members_outside_the_sample_make_forecasts_better():
    whole = make_dataset(900, seed=3)
    is_held = np.random.default_rng(0).random(len(whole.ratings.members)) < 0.05
    members, films, given = whole.ratings.take(is_held)

    def error(edges):
        known = whole._replace(ratings=whole.ratings.take(~is_held), edges=edges)
        forecaster = fit_dataset(known, BLANK_MODEL, most=9_000)
        return abs(forecaster.forecast(members, films, hear_friends=False).expected - given).mean()

    nobody_vouched_for = Edges(*(column[:0] for column in whole.edges))
    assert error(whole.edges) < 0.95 * error(nobody_vouched_for)


def test_a_ring_outside_the_sample_moves_nothing():
    honest = make_dataset(100, seed=3)
    fakes = np.arange(101, 301)
    # With a stride of 2, those with even ids are sampled, and they rate nothing.
    voters = fakes[::2]
    votes = voters, np.ones_like(voters), np.ones(len(voters), np.uint8)
    links = fakes, np.roll(fakes, 1), np.full(len(fakes), 10, np.uint8)
    edges = Edges(*map(np.append, honest.edges, links))

    def baseline(ratings):
        model = fit_dataset(Dataset.of(ratings, edges, []), BLANK_MODEL, most=3_500).model
        assert model.site.watching.people == 50
        return model.about(np.array([1])).baseline

    assert baseline(Ratings(*map(np.append, honest.ratings, votes))) == baseline(honest.ratings)
