"""Keeps rings of fake accounts out of the shared model.

A member is vouched for when friend links lead to them from the site's first members. A ring that
nobody trusts is not, whomever its accounts list. Neither are many honest members, so being a
stranger is not enough to be left out: only joining a flood is.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from recommend.engine.arrays import Edges, Ids, Ratings

FEWEST_FOUNDERS = 5
FOUNDERS_SHARE = 0.01
# A flood is more strangers giving a film the same stars than this many times their usual number…
TOLERANCE = 5
# …plus the usual number for this many vouched members, so that chance does not make one.
MARGIN = 20
# In a small club the ring itself sets the usual number. But no honest crowd is this unanimous.
UNANIMOUS = 0.8
SMALLEST_UNANIMOUS_CROWD = 50


def flooders(ratings: Ratings, edges: Edges, members: int) -> NDArray[np.bool_]:
    """Whether each member joined a flood. Ids are dense, oldest first, and rows are sorted."""
    stranger = ~_vouched(edges, members)[ratings.members]
    cells = ratings.films * 8 + (ratings.half_stars - 1)
    size = int(cells.max()) + 1
    vouched = np.bincount(cells[~stranger], minlength=size)
    authors, cells = ratings.members[stranger], cells[stranger]
    strangers, arrival = np.bincount(cells, minlength=size), _arrival_order(cells)

    active = np.bincount(authors, minlength=members)
    vouched_members = len(np.unique(ratings.members[~stranger]))
    flooder = np.zeros(members, np.bool_)
    if not vouched_members:
        return flooder
    unanimous = strangers > max(SMALLEST_UNANIMOUS_CROWD, UNANIMOUS * np.count_nonzero(active))
    # A ring inflates the usual number of strangers, so count again without the accounts found.
    for _ in range(3):
        counts = active[~flooder]
        usual = max(1, counts.sum() / vouched.sum(), np.count_nonzero(counts) / vouched_members)
        flooded = unanimous | (strangers > usual * (TOLERANCE * vouched + MARGIN))
        flooder[authors[flooded[cells] & (arrival >= usual * vouched[cells])]] = True
    return flooder


def _vouched(edges: Edges, members: int) -> NDArray[np.bool_]:
    links = csr_array((np.ones(len(edges.members)), edges[:2]), shape=(members, members))
    founders = np.arange(members)[: max(FEWEST_FOUNDERS, int(members * FOUNDERS_SHARE))]
    return np.isfinite(dijkstra(links, indices=founders, unweighted=True, min_only=True))


def _arrival_order(cells: Ids) -> Ids:
    """For each row, how many earlier rows are in the same cell."""
    order = np.argsort(cells, kind="stable")
    arrival = np.empty_like(order)
    arrival[order] = np.arange(len(cells)) - np.searchsorted(cells[order], cells[order])
    return arrival
