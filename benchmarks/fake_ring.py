"""What a ring of fake accounts that nobody trusts does to each rating, and to For you.

python -m benchmarks.fake_ring DIR [--accounts N]
"""

import argparse

import numpy as np

from recommend.engine.arrays import Edges, Floats, Ids, Ratings
from recommend.engine.dataset import Dataset, read_dataset
from recommend.engine.forecast.batch import Forecaster
from recommend.engine.forecast.fitting import fit
from recommend.engine.predictions import Crowd

WATCHED_MEMBERS = 300


def with_ring(
    dataset: Dataset, targets: Ids, half_stars: int, cover: int, accounts: int
) -> Dataset:
    """Each account lists the next and a real member, and copies `cover` real ratings."""
    rng, real = np.random.default_rng(0), dataset.ratings
    fakes = dataset.members.max() + 1 + np.arange(accounts)
    rows = []
    for fake in fakes:
        copied = real.take(rng.choice(len(real.members), cover))
        given = dict(zip(copied.films, copied.half_stars, strict=True))
        given |= dict.fromkeys(targets, half_stars)
        rows += [(fake, *pair) for pair in given.items()]
    members, films, stars = np.array(rows, np.int64).T
    ratings = members, films, stars.astype(np.uint8)
    listed = np.append(np.roll(fakes, 1), rng.choice(dataset.members, accounts))
    edges = np.tile(fakes, 2), listed, np.full(2 * accounts, 10, np.uint8)
    return Dataset.of(
        Ratings(*map(np.append, real, ratings)), Edges(*map(np.append, dataset.edges, edges)), []
    )


def recommended(dataset: Dataset, members: Ids, film: int) -> Floats:
    crowd = Crowd(dataset)
    found = (crowd.recommend(member, film) for member in members)
    return np.array([each.half_stars() if each else 0 for each in found])


def describe(dataset: Dataset, members: Ids, film: int, *, guarded: bool = True) -> str:
    ratings, edges = dataset.ratings, dataset.edges
    forecaster = Forecaster(fit(ratings, edges, detect_shills=guarded), ratings, edges)
    forecast = forecaster.forecast(members, np.full(len(members), film)).expected.mean()
    unseen_by = [m for m in members if film not in ratings.films[forecaster.rated[m]]]
    listed = np.mean([film in forecaster.ranking(m).picks(dataset.films, 10) for m in unseen_by])
    average = ratings.half_stars[ratings.films == film].mean()
    return f"average {average / 2:.2f}  forecast {forecast / 2:.2f}  in the top ten of {listed:.0%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--accounts", type=int, default=1000)
    options = parser.parse_args()
    dataset = read_dataset(options.folder)
    members = np.random.default_rng(0).permutation(dataset.members)[:WATCHED_MEMBERS]
    films, counts = np.unique(dataset.ratings.films, return_counts=True)
    obscure, famous = films[counts.argmin()], films[counts.argmax()]
    for attack, film, half_stars in (
        ("Praising the least rated film", obscure, 8),
        ("Praising the most rated film", famous, 8),
        ("Damning the most rated film", famous, 1),
    ):
        print(f"{attack}\n  {'no ring':<28}{describe(dataset, members, film)}")
        before = recommended(dataset, dataset.members, film)
        for cover in (0, 20):
            attacked = with_ring(dataset, np.array([film]), half_stars, cover, options.accounts)
            for guarded in (False, True):
                label = f"{cover} cover ratings, {'guarded' if guarded else 'unguarded'}"
                print(f"  {label:<28}{describe(attacked, members, film, guarded=guarded)}")
            moved = (recommended(attacked, dataset.members, film) != before).sum()
            print(f"  recommended ratings moved: {moved} of {len(before):,}")


if __name__ == "__main__":
    main()
