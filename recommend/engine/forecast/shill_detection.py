"""Keeps rings of fake accounts out of the shared model.

A member is vouched for when friend links lead to them from the site's first members. A ring that
nobody trusts is not, whomever its accounts list. Neither are many honest members, so being a
stranger is not enough to be left out: only joining a flood is.
"""

from itertools import islice

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from recommend.engine.arrays import NO_IDS, Floats, Ids, Mask, Ratings, distinct
from recommend.engine.graph import Network
from recommend.engine.search import Search

FEWEST_FOUNDERS = 5
FOUNDERS_SHARE = 0.01
# A flood is more strangers giving a film the same stars than this many times their usual number…
TOLERANCE = 2
# …plus the usual number for this many vouched members, so that chance does not make one.
MARGIN = 20
# In a small club the ring itself sets the usual number. But no honest crowd is this unanimous.
OF_ALL = 0.8
SMALLEST_UNANIMOUS_CROWD = 50
# Strangers who differ on more films than this may be a second club, with a taste of its own…
MOST_TARGETS = 5
# …so then a flood must hold this share of all the strangers that the film has beyond the usual.
OF_A_FILM = 0.98


def find_shills(ratings: Ratings, links: csr_array) -> Mask:
    """Whether each member joined a flood. Ids are dense, oldest first, and rows are sorted."""

    def as_judged_by(founders: int) -> Mask:
        first = np.arange(min(founders, links.shape[0]))
        steps = dijkstra(links, indices=first, unweighted=True, min_only=True)
        return _flooders(ratings, np.isfinite(steps))

    # The fewest judge first, or a ring would swell the share of founders until it was among them.
    found = as_judged_by(FEWEST_FOUNDERS)
    founders = int(np.count_nonzero(~found) * FOUNDERS_SHARE)
    return as_judged_by(founders) if founders > FEWEST_FOUNDERS else found


def vouched_members(network: Network) -> Ids:
    """Ascending. Those outside a large site's sample are heard only if they are among these."""
    listers = (member for member in range(network.size) if len(network.friends_of(member)))
    reached = [NO_IDS]
    for founder in islice(listers, FEWEST_FOUNDERS):
        with Search(network, founder) as search:
            while len(search.frontier):
                reached.append(search.frontier)
                search.advance()
    return distinct(np.concatenate(reached))


def _flooders(ratings: Ratings, is_vouched: Mask) -> Mask:
    flooder = np.zeros_like(is_vouched)
    stranger = ~is_vouched[ratings.members]
    if stranger.all():
        return flooder
    # A cell is a film and a number of stars.
    cells = ratings.films * 8 + (ratings.half_stars - 1)
    size = 8 * (int(ratings.films.max()) + 1)
    vouched = np.bincount(cells[~stranger], minlength=size)
    vouched_raters = np.count_nonzero(np.bincount(ratings.members[~stranger]))
    authors, cells = ratings.members[stranger], cells[stranger]
    active, arrival = np.bincount(authors, minlength=len(flooder)), _arrival_order(cells)

    flooded = _is_unanimous(np.bincount(cells, minlength=size), OF_ALL * np.count_nonzero(active))
    # A ring inflates the usual number of strangers, so count again without the accounts found.
    for _ in range(3):
        counts = active[~flooder]
        usual = max(1, counts.sum() / vouched.sum(), np.count_nonzero(counts) / vouched_raters)
        strangers = np.bincount(cells[~flooder[authors]], minlength=size)
        flooded |= _floods(strangers, vouched, usual)
        flooder[authors[flooded[cells] & (arrival >= usual * vouched[cells])]] = True
    return flooder


def _floods(strangers: Ids, vouched: Ids, usual: float) -> Mask:
    over = strangers > usual * (TOLERANCE * vouched + MARGIN)
    if over.reshape(-1, 8).any(axis=1).sum() <= MOST_TARGETS:
        return over
    excess = np.maximum(strangers - usual * vouched, 0)
    return over & _is_unanimous(excess, OF_A_FILM * excess.reshape(-1, 8).sum(axis=1).repeat(8))


def _is_unanimous(strangers: Ids | Floats, needed: Floats | float) -> Mask:
    unanimous: Mask = strangers > np.maximum(SMALLEST_UNANIMOUS_CROWD, needed)
    return unanimous


def _arrival_order(cells: Ids) -> Ids:
    """For each row, how many earlier rows are in the same cell."""
    order = np.argsort(cells, kind="stable")
    arrival = np.empty_like(order)
    arrival[order] = np.arange(len(cells)) - np.searchsorted(cells[order], cells[order])
    return arrival
