"""Five-fold cross-validation: each rating is predicted by a model fitted without it."""

import zlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from recommend.engine.arrays import Floats, Ids, Ratings, positions
from recommend.engine.evaluation.figures import Report, clustered_p, errors, mean
from recommend.engine.forecast.batch import Forecaster, Groups
from recommend.engine.forecast.priors import CENTRE
from recommend.engine.forecast.taste import FEW_RATINGS

FOLDS = 5


class HeldOut(NamedTuple):
    """Columns about held-out ratings, in half stars."""

    member: Floats
    given: Floats
    history: Floats  # how many of the member's ratings the model saw
    average: Floats
    own_median: Floats
    expected: Floats
    shown: Floats
    low: Floats
    high: Floats
    expected_alone: Floats  # with no friend heard
    shown_alone: Floats


def splits(ratings: Ratings) -> Iterator[tuple[Ratings, Ids]]:
    """For each fold, the ratings to learn from and the rows held out."""
    pairs = zip(map(int, ratings.members), map(int, ratings.films), strict=True)
    folds = np.fromiter((zlib.crc32(b"%d %d" % pair) % FOLDS for pair in pairs), np.uint8)
    for fold in range(FOLDS):
        yield ratings.take(folds != fold), np.flatnonzero(folds == fold)


def film_averages(ratings: Ratings, films: Ids) -> Floats:
    """A film with no ratings gets the mean of all ratings."""
    rated, rows = np.unique(ratings.films, return_inverse=True)
    averages = np.bincount(rows, ratings.half_stars) / np.bincount(rows)
    return np.append(averages, mean(ratings.half_stars) or CENTRE)[positions(rated, films)]


def own_medians(forecaster: Forecaster, members: Ids) -> Floats:
    """A member with no ratings gets the median of all ratings."""
    given = forecaster.ratings.half_stars
    medians = np.full(len(members), np.median(given) if len(given) else CENTRE)
    for member, rows in Groups(members):
        if len(own := forecaster.rated[member]):
            medians[rows] = np.median(given[own])
    return medians


def hold_out(forecaster: Forecaster, test: Ratings) -> HeldOut:
    forecasts = forecaster.forecast(test.members, test.films)
    alone = np.array(forecasts[:2])
    heard = forecaster.listed.sizes(test.members) > 0
    alone[:, heard] = forecaster.forecast(*test.take(heard)[:2], hear_friends=False)[:2]
    columns = (
        test.members,
        test.half_stars,
        forecaster.rated.sizes(test.members),
        film_averages(forecaster.ratings, test.films),
        own_medians(forecaster, test.members),
        *(forecasts.expected, forecasts.half_stars, forecasts.low, forecasts.high),
        *alone,
    )
    return HeldOut(*np.array(columns, np.float64))


def accuracy(held_out: HeldOut) -> Report:
    cold = held_out.history < FEW_RATINGS
    return {
        "all": _table(held_out),
        "cold_start": _table(HeldOut(*(column[cold] for column in held_out))),
    }


def _table(held: HeldOut) -> Report:
    rivals = {
        "average": (held.average, np.floor(held.average + 0.5)),
        "own_median": (held.own_median, np.floor(held.own_median + 0.5)),
        "forecast_without_trust": (held.expected_alone, held.shown_alone),
    }
    misses = abs(held.shown - held.given)
    return {
        "count": len(held.given),
        **{name: errors(held.given, *columns) for name, columns in rivals.items()},
        "forecast": errors(held.given, held.expected, held.shown),
        "p": {
            name: clustered_p(misses - abs(shown - held.given), held.member)
            for name, (_, shown) in rivals.items()
        },
        "range_holds": mean((held.low <= held.given) & (held.given <= held.high)),
        "range_width": mean((held.high - held.low) / 2),
    }
