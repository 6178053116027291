"""Section 4.2 of Golbeck (2006): how each method does as a member strays from the average."""

import numpy as np

from recommend.engine.arrays import Floats, Ids
from recommend.engine.dataset import Dataset
from recommend.engine.evaluation.figures import Report, mean, paired_p
from recommend.engine.evaluation.pearson import pearson_predictions
from recommend.engine.predictions import Crowd

MOST_RATINGS = 20_000
MINIMUMS = [step / 2 for step in range(8)]
COMPARISONS = [
    ("recommended", "average"),
    ("strongest", "average"),
    ("recommended", "pearson"),
    ("forecast", "average"),
    ("forecast", "recommended"),
]


def leave_one_out(
    dataset: Dataset, rows: Ids, forecasts: Floats, rng: np.random.Generator
) -> Report:
    """`forecasts` has a value for each of `rows`, from a model that never saw that rating."""
    ratings = dataset.ratings
    _, films, counts = np.unique(ratings.films, return_inverse=True, return_counts=True)
    eligible = np.isin(ratings.members, dataset.edges.members) & (counts[films] > 1)
    kept = np.flatnonzero(eligible[rows])
    kept = np.sort(rng.choice(kept, min(len(kept), MOST_RATINGS), replace=False))

    recommended = _recommended(dataset, rows[kept])
    reached = recommended[:, 0] > 0
    tested, forecasts = rows[kept[reached]], forecasts[kept[reached]]
    given, film = ratings.half_stars[tested], films[tested]
    average = (np.bincount(films, ratings.half_stars)[film] - given) / (counts[film] - 1)
    pearson = pearson_predictions(ratings, tested)
    predictions = {
        "average": average,
        "recommended": recommended[reached, 0],
        "strongest": recommended[reached, 1],
        "pearson": np.where(np.isnan(pearson), average, pearson),
        "forecast": forecasts,
    }
    misses = {method: abs(values - given) / 2 for method, values in predictions.items()}
    steps = (_step(misses, minimum) for minimum in MINIMUMS)
    return {
        "eligible": int(eligible.sum()),
        "tested": len(kept),
        "with_recommended": len(tested),
        "coverage": mean(reached),
        "pearson_coverage": mean(~np.isnan(pearson)),
        "steps": [step for step in steps if step["count"]],
    }


def _recommended(dataset: Dataset, rows: Ids) -> Floats:
    """Both readings for each rating, or 0. The engine never counts a member's own rating."""
    crowd, ratings = Crowd(dataset), dataset.ratings
    readings = np.zeros((len(rows), 2))
    for at, row in enumerate(rows):
        if found := crowd.recommend(ratings.members[row], ratings.films[row]):
            readings[at] = found.half_stars(), found.half_stars_of_strongest()
    return readings


def _step(all_misses: dict[str, Floats], minimum: float) -> Report:
    strays = all_misses["average"] >= minimum - 1e-9
    misses = {method: values[strays] for method, values in all_misses.items()}
    return {
        "minimum": minimum,
        "count": int(strays.sum()),
        "misses": {method: mean(values) for method, values in misses.items()},
        "p": {f"{a}_vs_{b}": paired_p(misses[a], misses[b]) for a, b in COMPARISONS},
    }
