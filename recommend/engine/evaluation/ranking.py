"""For you against "highest average" and "most rated", by nDCG on held-out ratings."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from recommend.engine.arrays import Floats, Ids, Ratings
from recommend.engine.evaluation.figures import Report, mean, paired_p
from recommend.engine.evaluation.folds import film_averages
from recommend.engine.forecast.batch import Forecaster, Groups
from recommend.engine.arrays import positions
from recommend.engine.forecast.ranking import Scores, score_films

METHODS = ("for_you", "highest_average", "most_rated")
TOP = 10
LIKED = 7  # half stars
MOST_MEMBERS = 1_500  # in each fold


def rank_held_out(forecaster: Forecaster, test: Ratings) -> Iterator[Floats]:
    """For each member, a row for each measure and a column for each method; NaN if it can't tell.

    The first measure orders only the member's held-out films, and gains their half stars less one.
    The second orders every unseen film, and gains 1 for a held-out film that they liked.
    """
    train = forecaster.ratings
    films, counts = np.unique(train.films, return_counts=True)
    rivals = [
        Scores(films, film_averages(train, np.append(films, -1))),
        Scores(films, np.append(counts, 0.0)),
    ]
    for member, rows in islice(Groups(test.members), MOST_MEMBERS):
        methods = [score_films(forecaster.taste(member), forecaster.opinions(member)), *rivals]
        rows = rows[np.argsort(test.films[rows])]
        held, given = test.films[rows], test.half_stars[rows].astype(np.float64)
        # Shuffled, so that ties are not settled by ids, which often follow popularity.
        rng = np.random.default_rng(member)
        seen = train.films[forecaster.rated[member]]
        unseen = np.delete(films, films.searchsorted(seen))
        results = np.full((2, len(methods)), np.nan)
        if np.ptp(given):
            results[0] = _ndcg(methods, rng.permutation(held), held, given - 1)
        if given.max() >= LIKED:
            results[1] = _ndcg(methods, unseen, held, np.where(given >= LIKED, 1.0, 0.0))
        yield results


def ranking_quality(results: list[Floats]) -> Report:
    table = np.array(results).reshape(-1, 2, len(METHODS))
    return {"held_out_films": _summary(table[:, 0]), "all_unseen_films": _summary(table[:, 1])}


def _ndcg(methods: list[Scores], candidates: Ids, films: Ids, gains: Floats) -> list[float]:
    def discounted(ordered: Floats) -> float:
        return float(ordered @ (1 / np.log2(2 + np.arange(len(ordered)))))

    ideal, gains = discounted(np.sort(gains)[::-1][:TOP]), np.append(gains, 0)
    lists = (scores.best(TOP, candidates) for scores in methods)
    return [discounted(gains[positions(films, best)]) / ideal for best in lists]


def _summary(results: Floats) -> Report:
    columns = dict(zip(METHODS, results[~np.isnan(results[:, 0])].T, strict=True))
    return {
        "count": len(columns["for_you"]),
        "ndcg": {method: mean(column) for method, column in columns.items()},
        "p": {method: paired_p(columns["for_you"], columns[method]) for method in METHODS[1:]},
    }
