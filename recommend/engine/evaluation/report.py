"""The whole evaluation. Its report holds aggregates only."""

import numpy as np

from recommend.engine.arrays import Floats, Ids, Ratings
from recommend.engine.dataset import Dataset
from recommend.engine.evaluation.figures import Progress, Report
from recommend.engine.evaluation.folds import FOLDS, HeldOut, accuracy, hold_out, splits
from recommend.engine.evaluation.paper import leave_one_out
from recommend.engine.evaluation.ranking import rank_held_out, ranking_quality
from recommend.engine.forecast.model import BLANK_MODEL, Model
from recommend.engine.predictions import fit_dataset

# Past this size, models are tested on a sample of the members.
MOST_RATINGS = 150_000


def evaluate(
    dataset: Dataset, progress: Progress = lambda step, done: None, before: Model = BLANK_MODEL
) -> Report:
    """`before` holds what is known of the films without these ratings."""
    ratings, edges = dataset.ratings, dataset.edges
    rng = np.random.default_rng(0)
    tested = np.isin(ratings.members, _sample_members(ratings, rng))
    rows, held_out, rankings = [], [], list[Floats]()
    for fold, (train, test_rows) in enumerate(splits(ratings)):
        progress(f"Fitting and testing fold {fold + 1} of {FOLDS}", fold / (FOLDS + 1))
        forecaster = fit_dataset(dataset._replace(ratings=train), before)
        rows.append(test_rows[tested[test_rows]])
        held_out.append(hold_out(forecaster, ratings.take(rows[-1])))
        rankings.extend(rank_held_out(forecaster, ratings.take(rows[-1]), dataset.films))

    progress("Leaving out one rating at a time", FOLDS / (FOLDS + 1))
    held = HeldOut(*np.hstack(held_out))
    return {
        "data": {
            "members": len(dataset.members),
            "films": len(dataset.films),
            "ratings": len(ratings.members),
            "friendships": len(edges.members),
            "has_reference": bool(len(before.reference.films)),
        },
        "leave_one_out": leave_one_out(dataset, np.concatenate(rows), held.expected, rng),
        "five_folds": accuracy(held),
        "ranking": ranking_quality(rankings),
    }


def _sample_members(ratings: Ratings, rng: np.random.Generator) -> Ids:
    members, counts = np.unique(ratings.members, return_counts=True)
    order = rng.permutation(len(members))
    sample: Ids = members[order[counts[order].cumsum() - counts[order] < MOST_RATINGS]]
    return sample
