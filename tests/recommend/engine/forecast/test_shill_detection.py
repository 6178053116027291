import numpy as np
import pytest

from benchmarks.fake_ring import recommended, with_ring
from recommend.engine.arrays import Edges, Ratings
from recommend.engine.dataset import read_dataset
from recommend.engine.forecast.fitting import fit
from recommend.engine.synthetic import make_dataset


def moved(before, after, films):
    return after.about(films).baseline - before.about(films).baseline


@pytest.mark.parametrize(("members", "cover"), [(7, 0), (10, 10), (200, 0), (200, 10)])
@pytest.mark.parametrize("half_stars", [1, 8])
def test_a_ring_of_a_thousand_is_left_out_and_moves_no_recommended_rating(
    members, cover, half_stars
):
    honest = make_dataset(members)
    film = honest.films[-1]
    attacked = with_ring(honest, [film], half_stars, cover, 1000)
    before, after = fit(honest.ratings, honest.edges), fit(attacked.ratings, attacked.edges)
    assert after.site.raters.sum() - before.site.raters.sum() <= 5 * (cover + 1)
    assert abs(moved(before, after, np.array([film]))[0]) < 1
    assert np.array_equal(*(recommended(site, honest.members, film) for site in (honest, attacked)))


def test_a_site_with_no_friendships_loses_no_ratings():
    ratings = make_dataset(500).ratings
    assert fit(ratings, Edges(*ratings.take(np.arange(0)))).site.raters.sum() == len(
        ratings.members
    )


def test_the_crawl_loses_no_ratings(public_data):
    crawl = read_dataset(public_data / "filmtrust")
    assert fit(crawl.ratings, crawl.edges).site.raters.sum() == 35_494


@pytest.mark.parametrize(("half_stars", "targets"), [(8, 1), (1, 10)])
def test_a_ring_barely_moves_the_crawls_most_rated_films(public_data, half_stars, targets):
    crawl = read_dataset(public_data / "filmtrust")
    famous = np.argsort(-np.bincount(crawl.ratings.films))[:targets]
    attacked = with_ring(crawl, famous, half_stars, 20, 1000)
    before, after = fit(crawl.ratings, crawl.edges), fit(attacked.ratings, attacked.edges)
    stars_moved = abs(moved(before, after, famous)) / 2
    assert stars_moved.max() < 0.25


def test_a_second_club_with_its_own_taste_is_no_ring():
    rng = np.random.default_rng(0)
    members, films = np.nonzero(rng.random((400, 40)) < 0.5)
    tastes = rng.uniform(2, 7, (2, 40))
    given = rng.normal(tastes[members // 200, films]).round().clip(1, 8).astype(np.uint8)
    everyone = np.arange(400)
    next_in_club = np.roll(everyone.reshape(2, 200), 1, axis=1).ravel()
    edges = Edges(everyone, next_in_club, np.full(400, 8, np.uint8))
    assert fit(Ratings(members, films, given), edges).site.raters.sum() == len(members)
