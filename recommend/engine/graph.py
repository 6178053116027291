"""The trust network, as the engine holds it."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from .arrays import Edges, Grades, Ids
from .checks import checked_edges, require_each_pair_once
from .walks import LINK_BITS, TRUST_BITS, Rows, Words, flatten, row

MAX_MEMBERS = 2 ** (LINK_BITS - TRUST_BITS)


@dataclass(frozen=True)
class Network:
    """Never changed once made, so threads can share one and a query sees a single state.

    Members index arrays. Number sparse ids densely first: `dataset.members.searchsorted(ids)`.
    """

    size: int  # above every member with an edge
    outward: Rows  # whom each member lists
    inward: Rows  # who lists each member

    @classmethod
    def from_edges(cls, edges: Edges) -> Self:
        members, friends, trust = edges = checked_edges(edges)
        size = _size(edges)
        return cls.from_arrays(
            *_compress(_keys(members, friends, trust), size),
            *_compress(_keys(friends, members, trust), size),
        )

    @classmethod
    def from_arrays(
        cls, out_starts: Words, out_links: Words, in_starts: Words, in_links: Words
    ) -> Self:
        no_changes = np.empty(0, np.int64)
        return cls(
            len(out_starts) - 1,
            Rows(out_starts, out_links, no_changes),
            Rows(in_starts, in_links, no_changes),
        )

    def to_arrays(self) -> tuple[Words, Words, Words, Words]:
        """What `from_arrays` takes, with all changes folded in."""
        return *flatten(self.outward, self.size), *flatten(self.inward, self.size)

    def changed(self, changes: Edges) -> Self:
        """This network with edges added, altered or (by a trust of 0) removed, in order.

        The rows are shared, so the cost follows the number of changes, not of members.
        """
        members, friends, trust = changes = checked_edges(changes, least_trust=0)
        return type(self)(
            max(self.size, _size(changes)),
            _overlay(self.outward, _keys(members, friends, trust)),
            _overlay(self.inward, _keys(friends, members, trust)),
        )

    @property
    def change_count(self) -> int:
        return len(self.outward.changes)

    def friends_of(self, member: int) -> Ids:
        return row(self.outward, member).astype(np.int64) >> TRUST_BITS


def _size(edges: Edges) -> int:
    ends = (edges.members, edges.friends)
    size = max(int(ids.max(initial=-1)) for ids in ends) + 1
    if size > MAX_MEMBERS:
        raise ValueError(f"Members of a network are numbered from 0 to {MAX_MEMBERS - 1:,}.")
    return size


def _keys(members: Ids, others: Ids, trust: Grades) -> Ids:
    return members << LINK_BITS | others << TRUST_BITS | trust


def _compress(keys: Ids, size: int) -> tuple[Words, Words]:
    keys.sort()
    require_each_pair_once("edges", ((keys[1:] ^ keys[:-1]) < 1 << TRUST_BITS).any())
    starts = keys.searchsorted(np.arange(size + 1) << LINK_BITS)
    return starts.astype(np.uint32), keys.astype(np.uint32)


def _overlay(rows: Rows, changes: Ids) -> Rows:
    keys = np.concatenate([rows.changes, changes])
    keys = keys[np.argsort(keys >> TRUST_BITS, kind="stable")]
    is_latest = np.diff(keys >> TRUST_BITS, append=-1) != 0
    return rows._replace(changes=keys[is_latest])
