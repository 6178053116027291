"""What the bound on a fit costs in accuracy, against a fit of every rating.

python -m benchmarks.sampled_fit [--members N] [--seed S]

At a million members the full fit needs a quarter of an hour and 9 GB.
"""

import time

import numpy as np

from benchmarks.options import parse_options
from recommend.engine.arrays import MOST_FITTED_RATINGS
from recommend.engine.forecast.model import BLANK_MODEL
from recommend.engine.predictions import fit_dataset
from recommend.engine.synthetic import make_dataset

HELD_OUT = 20_000


def main() -> None:
    options = parse_options(__doc__, members=1_000_000)
    whole = make_dataset(options.members, options.seed)
    count = len(whole.ratings.members)
    is_held = np.random.default_rng(options.seed).random(count) < HELD_OUT / count
    members, films, given = whole.ratings.take(is_held)
    known = whole._replace(ratings=whole.ratings.take(~is_held), reviews=[])
    del whole
    misses = []
    for name, most in (("Bounded", MOST_FITTED_RATINGS), ("Full", count)):
        start = time.process_time()
        forecaster = fit_dataset(known, BLANK_MODEL, most)
        seconds = time.process_time() - start
        misses.append(abs(forecaster.forecast(members, films).expected - given) / 2)
        del forecaster
        print(f"{name} fit: MAE {misses[-1].mean():.4f} stars, in {seconds:.0f} s", flush=True)
    loss = misses[0] - misses[1]
    print(f"The bound costs {loss.mean():.4f} ± {1.96 * loss.std() / len(loss) ** 0.5:.4f} stars")


if __name__ == "__main__":
    main()
