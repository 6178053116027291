"""TidalTrust (Golbeck): how far a member would trust someone they do not list."""

from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numba import njit

from .arrays import Floats, Ids
from .checks import whole_number, whole_numbers
from .graph import Network
from .search import Paths, Search

FULL_TRUST = 10
TOLERANCE = 1e-9  # far above the rounding error of a trust value
# When to try the near sinks first. These affect speed only.
SINKS_FOR_EACH_PLACE = 10
LINKS_FOR_EACH_SINK = 50

# The kernel below takes arrays of floats when compiled, and lists of fractions when not.
Numbers = Any


class Inferred(NamedTuple):
    """For each sink. With no path, and for the source itself, both are 0."""

    trust: Floats
    depth: Ids


def infer_trust(network: Network, source: int, sinks: Ids) -> Inferred:
    source, sinks = whole_number("source", source), whole_numbers("sinks", sinks)
    with Search(network, source) as search:
        return _infer(search, sinks)


def most_trusted(network: Network, source: int, sinks: Ids, count: int) -> Ids:
    """The first `count` of `trust_order`, exactly, and often without inferring the far sinks.

    Nothing is above full trust and a tie goes to the nearer, so the search can stop at the level
    by which that many sinks are fully trusted.
    """
    source, sinks = whole_number("source", source), whole_numbers("sinks", sinks)
    with Search(network, source) as search:
        enough = SINKS_FOR_EACH_PLACE * count
        while len(sinks) > enough and 0 < search.next_effort < LINKS_FOR_EACH_SINK * len(sinks):
            search.advance()
            if len(near := search.reached(sinks)) >= count:
                inferred = _infer(search, sinks[near])
                if np.count_nonzero(inferred.trust >= FULL_TRUST - TOLERANCE) >= count:
                    return near[trust_order(inferred)[:count]]
        return trust_order(_infer(search, sinks))[:count]


def _infer(search: Search, sinks: Ids) -> Inferred:
    distinct, positions = np.unique(sinks, return_inverse=True)
    paths = search.paths_to(distinct)
    reached = distinct.searchsorted(paths.members[: paths.sink_count])
    trust, depth = np.zeros(len(distinct)), np.zeros(len(distinct), np.int64)
    trust[reached] = trust_along(paths)
    depth[reached] = paths.levels[: paths.sink_count]
    return Inferred(trust[positions], depth[positions])


def trust_order(inferred: Inferred) -> Ids:
    """Positions of the sinks: most trusted first, then nearest, then as they were given."""
    by_trust = np.argsort(-inferred.trust)
    ranks = np.empty(len(by_trust), np.int64)
    ranks[by_trust] = np.cumsum(np.diff(inferred.trust[by_trust], prepend=np.inf) < -TOLERANCE)
    return np.lexsort((inferred.depth, ranks))


def trust_along(paths: Paths) -> Floats:
    """The source's trust in each of the sinks."""
    nodes = len(paths.members)
    answers = np.zeros(paths.sink_count)
    totals, weights, queue = np.zeros(nodes), np.zeros(nodes, np.int64), np.zeros(nodes, np.int64)
    sinks = np.arange(paths.sink_count)
    _average_back(*_with_strengths(paths), sinks, totals, weights, queue, answers)
    return answers


def exact_trust_along(paths: Paths, sinks: Ids) -> list[Fraction]:
    """The same for some sinks, by the same code run on fractions, to settle close calls."""
    nodes = len(paths.members)
    answers = [Fraction(0)] * len(sinks)
    work = [Fraction(0)] * nodes, [0] * nodes, [0] * nodes
    uncompiled: Any = getattr(_average_back, "py_func", _average_back)
    uncompiled(*(column.tolist() for column in (*_with_strengths(paths), sinks)), *work, answers)
    return answers


def _with_strengths(paths: Paths) -> tuple[Ids, Ids, Ids, Ids]:
    edges = paths.starts, paths.parents, paths.trust
    return *edges, _strengths(*edges, np.argsort(paths.levels))


@njit(cache=True)
def _strengths(starts: Ids, parents: Ids, trust: Ids, nearest_first: Ids) -> Ids:
    """For each node, the greatest lowest trust value among the shortest paths to it."""
    strength = np.zeros(len(nearest_first), np.int64)
    for source in nearest_first[:1]:
        strength[source] = FULL_TRUST
    for node in nearest_first[1:]:
        for edge in range(starts[node], starts[node + 1]):
            strength[node] = max(strength[node], min(strength[parents[edge]], trust[edge]))
    return strength


@njit(cache=True)
def _average_back(
    starts: Ids,
    parents: Ids,
    trust: Ids,
    strength: Ids,
    sinks: Ids,
    totals: Numbers,
    weights: Ids,
    queue: Ids,
    answers: Numbers,
) -> None:
    """From each sink back to the source, a node's value is `totals[node] / weights[node]`.

    A node weaker than the threshold is skipped: its value could never reach the source.
    """
    for position, sink in enumerate(sinks):
        last_edges = range(starts[sink], starts[sink + 1])
        threshold = 0
        for edge in last_edges:
            threshold = max(threshold, strength[parents[edge]])

        # A member with an edge into the sink has that edge's value.
        head = tail = 0
        for edge in last_edges:
            parent = parents[edge]
            if strength[parent] >= threshold:
                totals[parent] += trust[edge]
                weights[parent] = 1
                queue[tail] = parent
                tail += 1

        # Anyone else has the weighted mean of their friends' values. The queue runs level by
        # level, so a node's sums are complete when its turn comes, and the source comes last.
        while head < tail:
            node = queue[head]
            head += 1
            value = totals[node] / weights[node]
            totals[node] *= 0
            weights[node] = 0
            for edge in range(starts[node], starts[node + 1]):
                parent = parents[edge]
                if trust[edge] >= threshold and strength[parent] >= threshold:
                    if weights[parent] == 0:
                        queue[tail] = parent
                        tail += 1
                    totals[parent] += trust[edge] * value
                    weights[parent] += trust[edge]
        answers[position] = value
