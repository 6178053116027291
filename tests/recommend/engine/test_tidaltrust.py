import csv
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommend.engine import tidaltrust
from recommend.engine.graph import Network
from recommend.engine.search import Search
from recommend.engine.synthetic import make_edges
from recommend.engine.tidaltrust import (
    Inferred,
    exact_trust_along,
    infer_trust,
    most_trusted,
    trust_order,
)
from tests.recommend.engine import reference
from tests.recommend.engine.networks import (
    both,
    edges_of,
    ids,
    leaning,
    leanings,
    members,
    networks,
    pairs,
    quick,
    values,
)

EXAMPLE = {
    (1, 2): 10, (1, 3): 8, (1, 4): 9, (2, 5): 9, (3, 5): 10,
    (3, 6): 10, (4, 5): 8, (4, 6): 9, (5, 7): 8, (6, 7): 6,
}  # fmt: skip


def trust(edges, source, sink):
    return infer_trust(both(edges)[0], source, ids([sink])).trust[0]


def assert_agrees(network, plain, source, sinks):
    inferred = infer_trust(network, source, ids(sinks))
    expected = [reference.trust(plain, source, sink) for sink in sinks]
    assert inferred.trust.tolist() == pytest.approx([value for value, _ in expected], abs=1e-12)
    assert inferred.depth.tolist() == [depth for _, depth in expected]


def test_worked_example():
    network, plain = both(EXAMPLE)
    with Search(network, 1) as search:
        paths = search.paths_to(ids([7]))
    assert exact_trust_along(paths, ids([0])) == [Fraction(134, 19)]
    assert reference.trust(plain, 1, 7) == (Fraction(134, 19), 3)
    assert trust(EXAMPLE, 1, 7) == pytest.approx(7.0526, abs=1e-4)


def test_a_direct_edge_is_the_answer():
    assert trust({(1, 2): 1, (1, 3): 10, (3, 2): 10}, 1, 2) == 1


def test_the_last_edge_is_no_part_of_a_paths_strength():
    assert trust({(1, 2): 9, (1, 3): 8, (2, 4): 1, (3, 4): 10}, 1, 4) == 1


def test_an_edge_within_a_level_never_counts():
    assert trust({(1, 2): 10, (1, 3): 2, (2, 3): 10, (3, 4): 7, (2, 5): 1}, 1, 4) == 7


@pytest.mark.parametrize(("source", "sink"), [(7, 1), (1, 1), (1, 10**15), (10**15, 1)])
def test_no_path_gives_no_trust(source, sink):
    assert trust(EXAMPLE, source, sink) == 0


def test_an_empty_network_gives_no_trust():
    assert trust({}, 0, 1) == 0


def test_there_is_no_depth_limit_and_paths_are_never_enumerated():
    rungs = 1500  # 2**1500 shortest paths
    ladder = {(2 * n + i, 2 * n + 2 + j): 7 for n in range(rungs) for i in (0, 1) for j in (0, 1)}
    inferred = infer_trust(both(ladder)[0], 0, ids([2 * rungs]))
    assert (inferred.trust[0], inferred.depth[0]) == (7, rungs)


@quick
@given(networks(), members, st.lists(members, max_size=8), leanings)
def test_agrees_with_the_reference(edges, source, sinks, overhead):
    with leaning(overhead):
        assert_agrees(*both(edges), source, sinks)
        assert_agrees(*both(edges), 0, sinks)


@quick
@given(networks(), st.lists(st.lists(st.tuples(pairs, values | st.just(0))), max_size=4), leanings)
def test_agrees_with_the_reference_between_changes(edges, batches, overhead):
    # Starting from the first few members only makes the changes bring in new ones.
    edges = {pair: value for pair, value in edges.items() if max(pair) < 10}
    network, _ = both(edges)
    for batch in batches:
        earlier = network, both(edges)[1]
        network = network.changed(edges_of((*pair, value) for pair, value in batch))
        edges = {pair: value for pair, value in (edges | dict(batch)).items() if value}
        plain = both(edges)[1]
        with leaning(overhead):
            assert_agrees(network, plain, 0, range(14))
            assert_agrees(*earlier, 1, range(14))
            assert_agrees(Network.from_arrays(*network.to_arrays()), plain, 2, range(14))


def test_threads_share_a_network():
    network = Network.from_edges(make_edges(3000))

    def ask(source):
        return infer_trust(network, source, np.arange(1, 3000, 29)).trust.tolist()

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(ask, range(1, 300))) == [ask(source) for source in range(1, 300)]


def test_order_is_by_trust_then_depth_then_position():
    inferred = Inferred(np.array([0, 5 + 1e-12, 5, 9, 5 - 1e-12, 0]), ids([0, 3, 2, 4, 2, 0]))
    assert trust_order(inferred).tolist() == [3, 2, 4, 1, 0, 5]


def test_runs_with_the_compiler_off():
    script = (
        "from tests.recommend.engine import test_tidaltrust as t\n"
        "t.test_worked_example(); t.test_agrees_with_the_reference_between_changes()"
    )
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    root = Path(__file__).parents[3]
    subprocess.run([sys.executable, "-c", script], env=environment, cwd=root, check=True)


@pytest.mark.parametrize("overhead", [0, 2000])
def test_bitcoin_otc(public_data, overhead):
    folder = public_data / "otc"
    network = Network.from_edges(edges_of(np.loadtxt(folder / "trust.txt", np.int64)))
    rows = list(csv.DictReader((folder / "expected-trust.csv").read_text().splitlines()))
    assert len(rows) == 2098
    with leaning(overhead):
        for row in rows:
            inferred = infer_trust(network, int(row["source"]), ids([int(row["sink"])]))
            assert inferred.trust[0] == pytest.approx(float(row["trust"] or 0), abs=1e-9)
            assert inferred.depth[0] == int(row["depth"] or 0)


@pytest.mark.parametrize(("least_trust", "stops_early"), [(8, True), (None, False)])
def test_the_most_trusted_few_are_the_start_of_the_whole_order(
    least_trust, stops_early, monkeypatch
):
    edges, rng = make_edges(3_000, seed=5), np.random.default_rng(5)
    values = edges.trust.clip(least_trust, None if least_trust else 9)
    network = Network.from_edges(edges._replace(trust=values))
    asked, infer = [], tidaltrust._infer
    monkeypatch.setattr(tidaltrust, "_infer", lambda *pair: asked.append(pair[1]) or infer(*pair))
    stops = []
    for source in rng.integers(1, 3_000, 40).tolist():
        # With repeats, the source, and members beyond the network.
        sinks, count = np.append(rng.integers(1, 3_100, 900), source), int(rng.integers(1, 30))
        whole = trust_order(infer_trust(network, source, sinks))
        assert most_trusted(network, source, sinks, count).tolist() == whole[:count].tolist()
        stops.append(len(asked[-1]) < len(sinks))
    assert any(stops) == stops_early
