import numpy as np

from recommend.engine.forecast.model import BLANK_MODEL
from recommend.engine.forecast.taste import Taste


def forecast_after(half_stars):
    taste = Taste(BLANK_MODEL, np.arange(len(half_stars)), np.array(half_stars, np.uint8))
    return taste.forecast(np.array([1000]))


def test_a_member_who_gives_only_whole_stars_is_shown_one():
    found = forecast_after([4, 6, 6, 8, 4, 6, 2] * 10)
    assert round(found.expected[0]) == 5
    assert found.half_stars[0] == 6


def test_a_steady_member_has_a_narrower_range_than_an_erratic_one():
    steady, erratic = forecast_after([5] * 40), forecast_after([1, 8, 3, 7] * 10)
    assert steady.high[0] - steady.low[0] <= 1
    assert erratic.high[0] - erratic.low[0] >= 5
