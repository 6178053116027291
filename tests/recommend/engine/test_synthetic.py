import numpy as np
import pytest

from recommend.engine.synthetic import make_dataset


@pytest.mark.parametrize("members", [1, 2, 10, 11, 200])
@pytest.mark.parametrize("seed", range(5))
def test_a_small_set_is_valid_and_has_every_member(members, seed):
    data = make_dataset(members, seed)
    assert data.members.tolist() == list(range(1, members + 1))
    assert (data.edges.members != data.edges.friends).all()
    assert set(data.edges.trust) <= set(range(1, 11))
    for left, right, _ in (data.edges, data.ratings):
        assert (np.diff(left * 10**6 + right) > 0).all()


def test_the_seed_decides():
    np.testing.assert_equal(make_dataset(30, 1), make_dataset(30, 1))
    assert make_dataset(30, 1).reviews != make_dataset(30, 2).reviews


def test_counts_are_as_stated_and_heavy_tailed():
    data = make_dataset(20_000)
    assert len(data.edges.members) / 20_000 == pytest.approx(20, rel=0.1)
    assert len(data.ratings.members) / 20_000 == pytest.approx(50, rel=0.1)
    assert len(data.reviews) == 40_000
    for column in (data.edges.members, data.edges.friends, data.ratings.films):
        counts = np.bincount(column)
        assert counts.max() > 20 * np.median(counts)


@pytest.mark.parametrize(("random_trust", "low", "high"), [(False, 0.2, 1), (True, -0.05, 0.05)])
def test_trust_follows_taste_unless_random(random_trust, low, high):
    data = make_dataset(1000, random_trust=random_trust)
    stars = np.full((1001, 1001), np.nan)
    stars[data.ratings.members, data.ratings.films] = data.ratings.half_stars
    gaps = np.abs(stars[data.edges.members] - stars[data.edges.friends])
    shared = (~np.isnan(gaps)).sum(axis=1) >= 5
    agreement = -np.nanmean(gaps[shared], axis=1)
    assert low < np.corrcoef(agreement, data.edges.trust[shared])[0, 1] < high
