"""What passed-on trust values hide, and what they cost the recommended rating.

python -m benchmarks.passed_on
"""

import os

import django
import numpy as np
from django.conf import settings

from recommend.engine.arrays import Edges, Floats
from recommend.engine.dataset import Dataset
from recommend.engine.graph import Network
from recommend.engine.predictions import Crowd
from recommend.engine.recommended import recommend
from recommend.engine.synthetic import make_dataset

SITES = {30: 20, 3000: 2}  # For each number of members, how many sites.
RATINGS_EACH = 2000


def passed_on(edges: Edges) -> Edges:
    from social.passed_on import draw_passed_on  # Needs Django to be set up.

    rows = zip(*(column.tolist() for column in edges), strict=True)
    return edges._replace(trust=np.array([draw_passed_on(*row) for row in rows], np.uint8))


def recommended(dataset: Dataset, blurred: Edges) -> Floats:
    """For a sample of ratings: the stars given, and those recommended without and with the blur."""
    crowd, ratings = Crowd(dataset), dataset.ratings
    shared = Network.from_edges(blurred.numbered(dataset.members))
    true = dataset.edges.numbered(dataset.members)
    sample = ratings.take(np.random.default_rng(0).permutation(len(ratings.films))[:RATINGS_EACH])
    rows = []
    for member, film, given in zip(*sample, strict=True):
        source, raters = int(dataset.members.searchsorted(member)), crowd.raters_of(film)
        own = Edges(*(column[true.members == source] for column in true))
        found = [recommend(each, source, raters) for each in (crowd.network, shared.changed(own))]
        if found[0] and found[1]:
            rows.append([given, found[0].half_stars(), found[1].half_stars()])
    return np.array(rows) / 2


def measure(members: int, sites: int) -> None:
    pairs, stars = np.zeros((11, 11)), []  # How often each passed-on value met each true one.
    for seed in range(sites):
        settings.SECRET_KEY = f"site {seed}"
        dataset = make_dataset(members, seed)
        blurred = passed_on(dataset.edges)
        np.add.at(pairs, (blurred.trust, dataset.edges.trust), 1)
        stars.append(recommended(dataset, blurred))
    given, exact, blurry = np.concatenate(stars).T
    pairs /= pairs.sum()
    print(f"{sites} sites of {members:,} members, {len(given):,} ratings")
    print(f"  guessing the passed-on value is right {pairs.trace():.1%} of the time")
    print(f"  knowing how common each value is: {pairs.max(axis=1).sum():.1%}")
    print(f"  guessing the commonest value, without probing: {pairs.sum(axis=0).max():.1%}")
    print(f"  recommended ratings that change: {np.mean(exact != blurry):.1%}")
    print(f"  mean error with true values: {abs(exact - given).mean():.4f} stars")
    print(f"  mean error with passed-on values: {abs(blurry - given).mean():.4f} stars")


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    for members, sites in SITES.items():
        measure(members, sites)


if __name__ == "__main__":
    main()
