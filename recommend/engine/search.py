"""Shortest paths from one member, found without visiting more of the network than they need.

One breadth-first sweep gives members their levels. Its last levels hold most of the network, so
the sweep stops when it is cheaper to give levels only to the members near the sinks.
"""

from collections import defaultdict
from typing import NamedTuple, Self

import numpy as np

from .arrays import Ids
from .graph import Network
from .walks import UNKNOWN, PerMember, effort, pull, push, trace, widen

# What a ring costs before any of its links is read, in links. It affects speed only.
RING_OVERHEAD = 2000


class Paths(NamedTuple):
    """Every shortest path from the source to some sinks, as a small graph of its own.

    Its nodes are places in `members`, where the sinks come first. The edges into node n are
    numbered from `starts[n]` up to `starts[n + 1]`.
    """

    sink_count: int
    members: Ids
    levels: Ids  # for each node
    starts: Ids
    parents: Ids  # for each edge, the node that it comes from
    trust: Ids  # for each edge


class _Scratch(NamedTuple):
    """Arrays with room for every member, handed from one search to the next."""

    levels: PerMember  # all UNKNOWN between searches
    marks: PerMember  # all UNKNOWN between steps
    found: Ids


_spare_scratch: list[_Scratch] = []


def _take_scratch(size: int) -> _Scratch:
    try:
        scratch = _spare_scratch.pop()  # atomic, so no two threads get the same one
        if len(scratch.levels) >= size:
            return scratch
    except IndexError:
        pass
    room = size + size // 8  # for members who join later
    levels = np.full(room, UNKNOWN, np.int32)
    return _Scratch(levels, levels.copy(), np.empty(room, np.int64))


class Search:
    """A sweep from `source`, to be used in a `with` block.

    Every member within `depth` steps has a level, and `frontier` holds those at `depth`. Members
    further out may have one too. Any level given is exact, and so are those on the paths to it.
    """

    def __init__(self, network: Network, source: int) -> None:
        self._network = network
        self._levels, self._marks, self._found = self._scratch = _take_scratch(network.size)
        self._by_level: defaultdict[int, list[Ids]] = defaultdict(list)
        self.depth = 0
        self.frontier = self._known(np.array([source], np.int64))
        self._levels[self.frontier] = 0
        self._by_level[0].append(self.frontier)
        self.next_effort = effort(network.outward, self.frontier)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        if error is None:  # an interrupted step may have left marks behind
            for groups in self._by_level.values():
                for members in groups:
                    self._levels[members] = UNKNOWN
            _spare_scratch.append(self._scratch)

    def advance(self) -> None:
        """Sweep one whole level further. It takes about `next_effort` steps."""
        outward = self._network.outward
        self.depth += 1
        level = self._by_level[self.depth]
        level.append(push(outward, self.frontier, self.depth, self._levels, self._found))
        self.frontier = np.concatenate(level)
        self.next_effort = effort(outward, self.frontier)

    def reached(self, members: Ids) -> Ids:
        """The positions of those who are from one to `depth` steps away."""
        known = np.flatnonzero((members >= 0) & (members < self._network.size))
        levels = self._levels[members[known]]
        return known[(levels > 0) & (levels <= self.depth)]

    def paths_to(self, sinks: Ids, *, nearest_only: bool = False) -> Paths:
        """Paths to the sinks that can be reached, or to the nearest. Sinks must be distinct."""
        sinks = self._known(sinks)
        sinks = sinks[self._levels[sinks] != 0]
        self._locate(sinks, nearest_only)
        sinks = sinks[self._levels[sinks] != UNKNOWN]
        if nearest_only and len(sinks):
            sinks = sinks[self._levels[sinks] == self._levels[sinks].min()]
        members, *edges = trace(self._network.inward, sinks, self._levels, self._marks, self._found)
        return Paths(len(sinks), members, self._levels[members].astype(np.int64), *edges)

    def _known(self, members: Ids) -> Ids:
        return members[(members >= 0) & (members < self._network.size)]

    def _locate(self, sinks: Ids, nearest_only: bool) -> None:
        """Give levels to the sinks, working from whichever side is cheaper at each step.

        Between two sweeps the sinks' side never spends more than the next sweep would, so the
        worst case is about twice one full breadth-first search.
        """
        settled = self.depth  # every sink this near has its level
        spent = 0
        while len(self.frontier):
            levels = self._levels[sinks]
            pending = sinks[levels == UNKNOWN]
            if not len(pending) or (nearest_only and ((levels > 0) & (levels <= settled)).any()):
                return
            reach = settled + 1 - self.depth
            rings, cost = self._rings(pending, reach, budget=self.next_effort - spent)
            spent += cost
            if spent > self.next_effort:
                self.advance()
                settled, spent = max(settled, self.depth), 0
            elif rings:
                self._sweep_rings(rings)
                settled += 1
            else:
                return

    def _rings(self, sinks: Ids, count: int, budget: int) -> tuple[list[Ids], int]:
        """The members without a level who are 0, 1, 2… steps before a sink, and their cost.

        It gives up once over budget, and returns no rings if nothing can reach the sinks.
        """
        inward = self._network.inward
        rings, reachable = [sinks], False
        cost = one_pass = RING_OVERHEAD + effort(inward, sinks)
        self._marks[sinks] = 0
        while len(rings) < count and cost <= budget:
            ring, touched = widen(inward, rings[-1], self._levels, self._marks, self._found)
            rings.append(ring)
            reachable |= touched
            if not reachable and not len(ring):
                break
            one_pass += RING_OVERHEAD + effort(inward, ring)
            cost += one_pass
        for ring in rings:
            self._marks[ring] = UNKNOWN
        return (rings if reachable or len(rings[-1]) else []), cost

    def _sweep_rings(self, rings: list[Ids]) -> None:
        """Carry the sweep on through the rings alone, dropping the outermost at each level."""
        inward = self._network.inward
        for step in range(len(rings)):
            level = self.depth + 1 + step
            members = np.concatenate(rings[: len(rings) - step])
            self._by_level[level].append(pull(inward, members, level, self._levels, self._found))
