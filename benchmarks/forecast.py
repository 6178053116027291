"""The forecast beside myFM and Surprise on the same five folds, and on synthetic communities.

python -m benchmarks.forecast [DIR …]

DIR is a data set or a MovieLens folder. The peers come with `pip install -e '.[bench]'`.
"""

import argparse
import time
from contextlib import redirect_stderr
from functools import partial
from io import StringIO
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix

from movies.imports.scores import half_stars
from recommend.engine.arrays import NO_EDGES, Edges, Ratings
from recommend.engine.dataset import read_dataset
from recommend.engine.evaluation.figures import errors, paired_p
from recommend.engine.evaluation.folds import HeldOut, film_averages, hold_out, splits
from recommend.engine.forecast.batch import Forecaster, Groups
from recommend.engine.forecast.fitting import fit
from recommend.engine.forecast.taste import FEW_RATINGS
from recommend.engine.synthetic import make_dataset

# Members, films and how many such sites: a community, and a club in its first week.
SYNTHETIC = ((1000, 1000, 1), (10, 40, 30))
FIRST_SEED = 1000


def read(folder: Path) -> tuple[Ratings, Edges]:
    if not (folder / "ratings.csv").exists():
        return read_dataset(folder)[:2]
    members, films, scores, _ = np.loadtxt(folder / "ratings.csv", delimiter=",", skiprows=1).T
    given = np.array([half_stars(score, 5) for score in scores], np.uint8)
    ratings = Ratings(members.astype(np.int64), films.astype(np.int64), given)
    return ratings, NO_EDGES


# Each method fits, and returns a function from test ratings to expected and shown half stars.


def forecast(train: Ratings, edges: Edges):
    model = fit(train, edges)
    return lambda test: Forecaster(model, train, edges).forecast(test.members, test.films)[:2]


def average(train: Ratings, _: Edges):
    return lambda test: rounded(film_averages(train, test.films))


def myfm(train: Ratings, _: Edges):
    from myfm import MyFMRegressor

    members, films = np.unique(train.members), np.unique(train.films)

    def one_hot(ratings: Ratings) -> csr_matrix:
        known = np.c_[np.isin(ratings.members, members), np.isin(ratings.films, films)]
        film_columns = len(members) + films.searchsorted(ratings.films)
        columns = np.c_[members.searchsorted(ratings.members), film_columns]
        shape = len(known), len(members) + len(films)
        return csr_matrix((known[known] * 1.0, (known.nonzero()[0], columns[known])), shape)

    model, groups = MyFMRegressor(rank=8), [len(members), len(films)]
    with redirect_stderr(StringIO()):
        model.fit(one_hot(train), train.half_stars / 2, n_iter=150, group_shapes=groups)
    return lambda test: rounded(2 * model.predict(one_hot(test)))


def surprise(name: str, options: dict, train: Ratings, _: Edges):
    import surprise

    rows = zip(*(column.tolist() for column in train), strict=True)
    reader = surprise.Dataset(surprise.Reader(rating_scale=(0.5, 4)))
    model = getattr(surprise, name)(verbose=False, **options)
    model.fit(reader.construct_trainset([(m, f, given / 2, None) for m, f, given in rows]))

    def predict(test: Ratings):
        pairs = zip(test.members.tolist(), test.films.tolist(), strict=True)
        return rounded(np.array([2 * model.predict(*pair).est for pair in pairs]))

    return predict


def rounded(expected):
    return expected.clip(1, 8), np.floor(expected.clip(1, 8) + 0.5)


ITEM_BASED = {"sim_options": {"name": "pearson_baseline", "user_based": False}}
METHODS = {
    "myFM, rank 8, 150 sweeps": myfm,
    "Forecast": forecast,
    "Film average": average,
    "Surprise SVD++": partial(surprise, "SVDpp", {"random_state": 0, "cache_ratings": True}),
    "Surprise item KNNBaseline": partial(surprise, "KNNBaseline", ITEM_BASED),
}


def made_sparse(ratings: Ratings, parts: int = 8) -> Ratings:
    """Each person becomes several members, most of whom have one to three of their ratings."""
    rng, rows, sizes = np.random.default_rng(FIRST_SEED), [], []
    for _, own in Groups(ratings.members):
        ends = rng.zipf(2, parts).clip(max=40).cumsum().clip(max=len(own))
        rows.extend(rng.permutation(own)[: ends[-1]])
        sizes.extend(np.diff(ends, prepend=0))
    return ratings.take(np.array(rows))._replace(members=np.arange(len(sizes)).repeat(sizes))


def compare(title: str, ratings: Ratings, edges: Edges) -> None:
    fit(ratings.take(np.arange(100)), edges)  # compiles the kernels, or loads them
    print(f"{title:<28}  MAE   RMSE  half star  processor time of a fit")
    yardstick = None
    for name, method in METHODS.items():
        seconds, results = 0.0, []
        for train, rows in splits(ratings):
            start = time.process_time()
            predict = method(train, edges)
            seconds += (time.process_time() - start) / 5
            results.append([ratings.half_stars[rows], *predict(ratings.take(rows))])
        yardstick = yardstick or seconds
        figures = " ".join(f"{value:.4f}" for value in errors(*np.hstack(results)).values())
        print(f"{name:<28}{figures}    {seconds / yardstick:5.2f} of myFM's ({seconds:.2f} s)")


def with_and_without_trust(members: int, films: int, sites: int, *, random_trust: bool) -> None:
    parts = []
    for seed in range(FIRST_SEED, FIRST_SEED + sites):
        ratings, edges, *_ = make_dataset(members, seed, random_trust=random_trust)
        ratings = ratings.take(ratings.films <= films)
        for train, rows in splits(ratings):
            parts.append(hold_out(Forecaster(fit(train, edges), train, edges), ratings.take(rows)))
    held = HeldOut(*np.hstack(parts))
    heard, alone = abs(held.expected - held.given) / 2, abs(held.expected_alone - held.given) / 2
    print(
        f"Synthetic, {sites} sites of {members}, trust {'random' if random_trust else 'by taste'}"
    )
    for who, rows in (("everyone", held.history >= 0), ("cold start", held.history < FEW_RATINGS)):
        print(
            f"  {who}: {rows.sum():,} ratings, MAE {heard[rows].mean():.4f} with trust and "
            f"{alone[rows].mean():.4f} without, p = {paired_p(heard[rows], alone[rows]):.2g}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", metavar="DIR", type=Path, nargs="*")
    for folder in parser.parse_args().folders:
        ratings, edges = read(folder)
        compare(folder.name, ratings, edges)
        compare(f"{folder.name}, sparse", made_sparse(ratings), NO_EDGES)
    for size in SYNTHETIC:
        with_and_without_trust(*size, random_trust=False)
        with_and_without_trust(*size, random_trust=True)


if __name__ == "__main__":
    main()
