import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recommend.engine.arrays import Edges, Ratings
from recommend.engine.forecast.batch import Forecaster
from recommend.engine.forecast.fitting import fit
from recommend.engine.forecast.model import Model
from recommend.engine.forecast.storage import from_bytes, to_bytes
from recommend.engine.synthetic import make_dataset


def table(kind, values):
    left, right = np.array(list(values), np.int64).reshape(-1, 2).T
    return kind(left, right, np.array(list(values.values()), np.uint8))


def same(first, second):
    if isinstance(first, Model):
        return same(tuple(vars(first).values())[:4], tuple(vars(second).values())[:4])
    return (
        all(map(same, first, second)) if isinstance(first, tuple) else np.array_equal(first, second)
    )


@pytest.fixture(scope="module")
def community():
    return make_dataset(200, seed=1)


pairs = st.tuples(st.integers(0, 5), st.integers(0, 5))


@settings(max_examples=40)
@given(
    st.dictionaries(pairs, st.integers(1, 8)),
    st.dictionaries(pairs.filter(lambda pair: pair[0] != pair[1]), st.integers(1, 10)),
)
def test_any_site_gives_sound_forecasts_for_anyone(given_ratings, links):
    ratings, edges = table(Ratings, given_ratings), table(Edges, links)
    members, films = np.divmod(np.arange(49), 7)
    forecaster = Forecaster(fit(ratings, edges), ratings, edges)
    picks = forecaster.ranking(0).picks(np.arange(7), 7).tolist()
    assert len(picks) == len(set(picks) - {film for member, film in given_ratings if member == 0})
    found = forecaster.forecast(members, films)
    assert ((found.expected >= 1) & (found.expected <= 8)).all()
    assert ((found.low <= found.half_stars) & (found.half_stars <= found.high)).all()


def test_depends_on_the_order_of_ids_alone(community):
    ratings, edges = community.ratings, community.edges
    shuffled = ratings.take(np.random.default_rng(0).permutation(len(ratings.members)))
    renamed = fit(
        shuffled._replace(members=shuffled.members * 7 + 3),
        Edges(edges.members[::-1] * 7 + 3, edges.friends[::-1] * 7 + 3, edges.trust[::-1]),
    )
    assert same(renamed, fit(ratings, edges))


def test_survives_storage(community):
    model = fit(community.ratings, community.edges)
    assert same(from_bytes(Model, to_bytes(model)), model)


def test_learns_how_much_trust_counts(community):
    random = make_dataset(200, seed=1, random_trust=True)
    telling = fit(community.ratings, community.edges).trust_weights
    assert telling[10] > 2 * telling[3]
    assert telling[10] > fit(random.ratings, random.edges).trust_weights[10]


@pytest.mark.parametrize("half_stars", [1, 6, 8])
def test_a_site_where_every_rating_is_the_same(half_stars):
    ratings = Ratings(*np.divmod(np.arange(1600), 8), np.full(1600, half_stars, np.uint8))
    edges = table(Edges, {})
    found = Forecaster(fit(ratings, edges), ratings, edges).forecast(*ratings[:2])
    assert (found.half_stars == half_stars).all()
