import random

import numpy as np
import pytest

from recommend.engine.graph import Network
from recommend.engine.search import Search
from recommend.engine.synthetic import make_edges
from tests.recommend.engine import reference
from tests.recommend.engine.networks import both, ids, leaning


def edges_in(paths):
    friends = np.repeat(paths.members, np.diff(paths.starts))
    columns = paths.members[paths.parents], friends, paths.trust
    return sorted(zip(*(column.tolist() for column in columns), strict=True))


@pytest.mark.parametrize("overhead", [-(10**9), -5, 0])
def test_one_search_finds_every_shortest_path_for_question_after_question(overhead):
    rng = random.Random(overhead)
    for _ in range(40):
        pairs = (tuple(rng.sample(range(60), 2)) for _ in range(rng.randint(70, 200)))
        network, plain = both(dict.fromkeys(pairs, 5))
        with leaning(overhead), Search(network, 0) as search:
            for _ in range(5):
                sinks = rng.sample(range(1, 60), 3)
                steps = (reference.shortest_path_edges(plain, 0, sink) for sink in sinks)
                expected = {edge for path in steps for step in path for edge in step}
                assert edges_in(search.paths_to(ids(sinks))) == sorted(expected)


def test_the_sweep_stops_before_the_big_levels_even_for_a_sink_out_of_reach():
    edges = make_edges(20_000)
    unlisted = np.setdiff1d(edges.members, edges.friends)[-1]
    with Search(Network.from_edges(edges), 1) as search:
        assert search.paths_to(ids([5000, unlisted])).sink_count == 1
        assert 0 < len(search.frontier) < 2000
