import numpy as np
import pytest

from benchmarks.fake_ring import recommended, with_ring
from recommend.engine.arrays import Edges
from recommend.engine.dataset import read_dataset
from recommend.engine.forecast.fitting import fit
from recommend.engine.synthetic import make_dataset


@pytest.mark.parametrize(("members", "cover"), [(10, 0), (10, 10), (200, 0), (200, 10)])
@pytest.mark.parametrize("half_stars", [1, 8])
def test_a_ring_of_a_thousand_is_left_out_and_moves_no_recommended_rating(
    members, cover, half_stars
):
    honest = make_dataset(members)
    film = honest.films[-1]
    attacked = with_ring(honest, film, half_stars, cover, 1000)
    before, after = fit(honest.ratings, honest.edges), fit(attacked.ratings, attacked.edges)
    assert after.raters.sum() - before.raters.sum() <= 5 * (cover + 1)
    assert abs(after.baseline[-2] - before.baseline[-2]) < 1
    assert np.array_equal(*(recommended(site, honest.members, film) for site in (honest, attacked)))


def test_a_site_with_no_friendships_loses_no_ratings():
    ratings = make_dataset(500).ratings
    assert fit(ratings, Edges(*ratings.take(np.arange(0)))).raters.sum() == len(ratings.members)


def test_the_crawl_loses_no_ratings(public_data):
    crawl = read_dataset(public_data / "filmtrust")
    assert fit(crawl.ratings, crawl.edges).raters.sum() == 35_494
