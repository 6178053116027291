"""For you against "highest average" and "most rated", by nDCG on held-out ratings."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from recommend.engine.arrays import Floats, Ids, Ratings, highest, positions
from recommend.engine.evaluation.figures import Report, mean, paired_p
from recommend.engine.evaluation.folds import film_averages
from recommend.engine.forecast.batch import Forecaster, Groups

METHODS = ("for_you", "highest_average", "most_rated")
TOP = 10
LOVED = 7  # half stars
MOST_MEMBERS = 1_500  # in each fold


def rank_held_out(forecaster: Forecaster, test: Ratings, films: Ids) -> Iterator[Floats]:
    """For each member, a row for each measure and a column for each method; NaN if it can't tell.

    The first measure orders only the member's held-out films, and gains their half stars less one.
    The second picks among all the `films` unseen, and gains 1 for a held-out film that they liked.
    """
    train = forecaster.ratings
    counts = np.bincount(films.searchsorted(train.films), minlength=len(films))
    averages = film_averages(train, films)
    for member, rows in islice(Groups(test.members), MOST_MEMBERS):
        ranking = forecaster.ranking(member)
        rows = rows[np.argsort(test.films[rows])]
        held, given = test.films[rows], test.half_stars[rows].astype(np.float64)
        results = np.full((2, len(METHODS)), np.nan)
        if np.ptp(given):
            # The member did watch these, so only how much they will like each is left to go by.
            liking = ranking.taste.forecast(held, ranking.history.opinions).expected
            at = films.searchsorted(held)
            # Shuffled, so that ties are not settled by ids, which often follow popularity.
            order = np.random.default_rng(member).permutation(len(held))
            lists = [
                held[order[highest(by[order], TOP)]] for by in (liking, averages[at], counts[at])
            ]
            results[0] = [ndcg(each, held, given - 1) for each in lists]
        if given.max() >= LOVED:
            unseen = np.flatnonzero((counts > 0) & ~np.isin(films, ranking.history.rated))
            rivals = (films[unseen[highest(by[unseen], TOP)]] for by in (averages, counts))
            lists = [ranking.picks(films, TOP), *rivals]
            results[1] = [ndcg(each, held, np.where(given >= LOVED, 1.0, 0.0)) for each in lists]
        yield results


def ranking_quality(results: list[Floats]) -> Report:
    table = np.array(results).reshape(-1, 2, len(METHODS))
    return {"held_out_films": _summary(table[:, 0]), "all_unseen_films": _summary(table[:, 1])}


def ndcg(picks: Ids, films: Ids, gains: Floats) -> float:
    """Of the top ten. `films` are ascending, and any other film gains nothing."""

    def discounted(ordered: Floats) -> float:
        return float(ordered[:TOP] @ (1 / np.log2(2 + np.arange(len(ordered[:TOP])))))

    found = np.append(gains, 0)[positions(films, picks)]
    return discounted(found) / discounted(np.sort(gains)[::-1])


def _summary(results: Floats) -> Report:
    columns = dict(zip(METHODS, results[~np.isnan(results[:, 0])].T, strict=True))
    return {
        "count": len(columns["for_you"]),
        "ndcg": {method: mean(column) for method, column in columns.items()},
        "p": {method: paired_p(columns["for_you"], columns[method]) for method in METHODS[1:]},
    }
