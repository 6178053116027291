"""Compiled loops over the network's rows. None of them chooses anything by a trust value.

They share a file because Numba's cache notices changes to a kernel's own file only.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from .arrays import Ids

TRUST_BITS = 4
TRUST_MASK = 2**TRUST_BITS - 1
LINK_BITS = 32
LINK_MASK = 2**LINK_BITS - 1
UNKNOWN = -1

Words = NDArray[np.uint32]
PerMember = NDArray[np.int32]


class Rows(NamedTuple):
    """One direction of the network in compressed sparse rows, with later changes laid over it.

    A link is `other member << TRUST_BITS | trust`, and a change is `member << LINK_BITS | link`.
    """

    starts: Words  # a member's row is links[starts[member] : starts[member + 1]]
    links: Words  # ascending within a row
    changes: Ids  # ascending, one for each pair; a trust of 0 removes the link


@njit(cache=True, inline="always")
def row(rows: Rows, member: int) -> Words:
    """A member's links as they are now."""
    start = end = 0
    if member + 1 < len(rows.starts):
        start, end = int(rows.starts[member]), int(rows.starts[member + 1])
    first = np.searchsorted(rows.changes, member << LINK_BITS)
    last = first
    while last < len(rows.changes) and rows.changes[last] >> LINK_BITS == member:
        last += 1
    if first == last:
        return rows.links[start:end]
    return _merge(rows.links[start:end], rows.changes[first:last])


@njit(cache=True)
def _merge(links: Words, changes: Ids) -> Words:
    merged = np.empty(len(links) + len(changes), np.uint32)
    count = old = 0
    for change in changes:
        changed = (change & LINK_MASK) >> TRUST_BITS
        while old < len(links) and links[old] >> TRUST_BITS <= changed:
            if links[old] >> TRUST_BITS < changed:
                merged[count] = links[old]
                count += 1
            old += 1
        if change & TRUST_MASK:
            merged[count] = change & LINK_MASK
            count += 1
    for link in links[old:]:
        merged[count] = link
        count += 1
    return merged[:count]


@njit(cache=True, nogil=True)
def flatten(rows: Rows, size: int) -> tuple[Words, Words]:
    """The starts and links of the same rows with their changes folded in."""
    starts = np.zeros(size + 1, np.uint32)
    links = np.empty(len(rows.links) + len(rows.changes), np.uint32)
    count = 0
    for member in range(size):
        for link in row(rows, member):
            links[count] = link
            count += 1
        starts[member + 1] = count
    return starts, links[:count]


@njit(cache=True)
def effort(rows: Rows, members: Ids) -> int:
    """About how many steps it takes to read these members' rows."""
    steps = len(members)
    for member in members:
        if member + 1 < len(rows.starts):
            steps += int(rows.starts[member + 1]) - int(rows.starts[member])
    return steps


@njit(cache=True)
def push(outward: Rows, frontier: Ids, level: int, levels: PerMember, found: Ids) -> Ids:
    """Give `level` to the frontier's friends that have no level yet, and return them."""
    count = 0
    for member in frontier:
        for link in row(outward, member):
            friend = link >> TRUST_BITS
            if levels[friend] == UNKNOWN:
                levels[friend] = level
                found[count] = friend
                count += 1
    return found[:count].copy()


@njit(cache=True)
def pull(inward: Rows, members: Ids, level: int, levels: PerMember, found: Ids) -> Ids:
    """Give `level` to those without one who are listed from the level before, and return them."""
    count = 0
    for member in members:
        if levels[member] == UNKNOWN:
            for link in row(inward, member):
                if levels[link >> TRUST_BITS] == level - 1:
                    levels[member] = level
                    found[count] = member
                    count += 1
                    break
    return found[:count].copy()


@njit(cache=True)
def widen(
    inward: Rows, ring: Ids, levels: PerMember, marks: PerMember, found: Ids
) -> tuple[Ids, bool]:
    """Mark and return those with no mark and no level who list someone in the ring.

    Also say whether anyone with a level does.
    """
    count, touched = 0, False
    for member in ring:
        for link in row(inward, member):
            lister = link >> TRUST_BITS
            if levels[lister] != UNKNOWN:
                touched = True
            elif marks[lister] == UNKNOWN:
                marks[lister] = 0
                found[count] = lister
                count += 1
    return found[:count].copy(), touched


@njit(cache=True)
def trace(
    inward: Rows, sinks: Ids, levels: PerMember, places: PerMember, found: Ids
) -> tuple[Ids, Ids, Ids, Ids]:
    """Walk back from the sinks, one level at each step, collecting the columns of `Paths`."""
    count = 0
    for sink in sinks:
        places[sink] = count
        found[count] = sink
        count += 1
    starts, edges = [0], [0][:0]
    while len(starts) <= count:
        member = found[len(starts) - 1]
        before = levels[member] - 1
        if before >= 0:
            for link in row(inward, member):
                parent = link >> TRUST_BITS
                if levels[parent] == before:
                    if places[parent] == UNKNOWN:
                        places[parent] = count
                        found[count] = parent
                        count += 1
                    edges.append(int(places[parent]) << TRUST_BITS | int(link & TRUST_MASK))
        starts.append(len(edges))
    for member in found[:count]:
        places[member] = UNKNOWN
    packed = np.array(edges, np.int64)
    return found[:count].copy(), np.array(starts), packed >> TRUST_BITS, packed & TRUST_MASK
