"""The trust engine against one SciPy breadth-first search, and against the exact reference.

python -m benchmarks.engine [--members N] [--seed S] [--check-members N]
"""

import argparse
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from recommend.engine import snapshot
from recommend.engine.arrays import Edges
from recommend.engine.graph import Network
from recommend.engine.recommended import RaterArrays, recommend
from recommend.engine.synthetic import make_dataset, make_edges
from recommend.engine.tidaltrust import infer_trust
from tests.recommend.engine import reference

CHANGES = 2000
RATER_COUNTS = (1, 10, 100, 1000, 10_000, 100_000, 500_000)


def seconds(function, *arguments, **options) -> float:
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def report(what: str, times: list[float], baseline: float, target: str) -> None:
    median, p99 = np.percentile(times, [50, 99])
    print(
        f"{what:<52} median {median / baseline:.4f} ({median * 1000:6.2f} ms)"
        f"  p99 {p99 / baseline:.4f} ({p99 * 1000:6.2f} ms)  {target}"
    )


def random_changes(rng: np.random.Generator, edges: Edges) -> Edges:
    """Edges altered or removed, and as many added."""
    rows = rng.integers(len(edges.members), size=CHANGES)
    members, friends = edges.members[rows], edges.friends[rows]
    friends[::2] = rng.permutation(friends[::2])
    trust = rng.integers(11, size=CHANGES, dtype=np.uint8)
    return Edges(*(column[members != friends] for column in (members, friends, trust)))


def random_raters(rng: np.random.Generator, members: int, count: int) -> RaterArrays:
    raters = np.sort(rng.choice(members, count, replace=False)) + 1
    return RaterArrays(raters, rng.integers(1, 9, count, np.uint8))


def time_engine(members: int, seed: int, folder: Path) -> None:
    rng = np.random.default_rng(seed)
    edges = make_edges(members, seed)
    print(f"{members:,} members, {len(edges.members):,} edges, seed {seed}")
    # The types that SciPy works in, so that it converts nothing while it is timed.
    ends = edges.members.astype(np.int32), edges.friends.astype(np.int32)
    matrix = csr_array((edges.trust.astype(float), ends), shape=(members + 1, members + 1))

    def sources(count: int) -> list[int]:
        return rng.integers(1, members + 1, count).tolist()

    baseline = float(np.median([seconds(breadth_first_order, matrix, s) for s in sources(9)]))
    print(f"Times are ratios to scipy.sparse.csgraph.breadth_first_order: {baseline * 1000:.0f} ms")

    file = folder / "network"
    snapshot.save(Network.from_edges(edges), (0, 0), file)
    print(f"Mapped network: {file.stat().st_size / len(edges.members):.1f} bytes an edge (<= 16)")
    mapped, _ = snapshot.load(file)
    infer_trust(mapped, 1, np.arange(1000))  # compiles the kernels
    changed = mapped.changed(random_changes(rng, edges))
    for network, state in ((mapped, ""), (changed, f", {CHANGES:,} changes")):
        times = [seconds(infer_trust, network, s, np.array(sources(1000))) for s in sources(100)]
        report(f"Trust in 1,000 random sinks{state}", times, baseline, "(<= 0.5)")

    def rate(source: int, raters: RaterArrays) -> int | None:
        found = recommend(changed, source, raters)
        return found.half_stars() if found else None

    for count in (count for count in RATER_COUNTS if count < members):
        films = [random_raters(rng, members, count) for _ in range(min(500, 10**6 // count))]
        times = [seconds(rate, s, films[n % len(films)]) for n, s in enumerate(sources(500))]
        report(f"Recommended rating, {count:,} raters", times, baseline, "(<= 0.01, 0.5)")


def check_against_reference(members: int, seed: int) -> None:
    rng = np.random.default_rng(seed)
    dataset = make_dataset(members, seed)
    changes = random_changes(rng, dataset.edges)
    network = Network.from_edges(dataset.edges).changed(changes)
    plain = reference.as_dicts(Edges(*map(np.append, dataset.edges, changes)))
    plain = {member: {f: t for f, t in row.items() if t} for member, row in plain.items()}

    sources, sinks_each = rng.choice(dataset.members, 20).tolist(), 5
    for source in sources:
        sinks = rng.choice(dataset.members, 1000)
        inferred = infer_trust(network, source, sinks)
        for n in range(sinks_each):
            trust, depth = reference.trust(plain, source, int(sinks[n]))
            if abs(inferred.trust[n] - trust) > 1e-9 or inferred.depth[n] != depth:
                raise SystemExit(f"Trust from {source} to {sinks[n]} differs from the reference.")
        for film in (rng.choice(dataset.films), rng.choice(dataset.ratings.films)):
            rows = dataset.ratings.films == film
            raters = RaterArrays(dataset.ratings.members[rows], dataset.ratings.half_stars[rows])
            given = dict(zip(raters.members.tolist(), raters.half_stars.tolist(), strict=True))
            found = recommend(network, source, raters)
            if (found and found.half_stars()) != reference.recommended(plain, source, given):
                raise SystemExit(f"Film {film} for {source} differs from the reference.")
    print(
        f"At {members:,} members, {len(sources) * sinks_each} trust values and "
        f"{len(sources) * 2} recommended ratings agree with the reference."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=1_000_000)
    parser.add_argument("--check-members", type=int, default=100_000, help="0 skips the check")
    parser.add_argument("--seed", type=int, default=time.time_ns() % 10_000)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        time_engine(options.members, options.seed, Path(folder))
    if options.check_members:
        check_against_reference(options.check_members, options.seed)


if __name__ == "__main__":
    main()
