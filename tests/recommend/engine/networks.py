"""Small networks for tests, as {(member, friend): trust}."""

from contextlib import contextmanager

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st

from recommend.engine import recommended, search
from recommend.engine.arrays import Edges
from recommend.engine.graph import Network

SIZE = 14
quick = settings(max_examples=150)

members = st.integers(0, SIZE - 1)
pairs = st.tuples(members, members).filter(lambda pair: pair[0] != pair[1])
values = st.sampled_from([1, 2, 5, 5, 9, 10])  # few, to make ties


@st.composite
def networks(draw):
    """From tangles to long chains: an edge leads back any distance, but forward only so far."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    stride, density = draw(st.sampled_from([1, 2, 3, SIZE])), draw(st.sampled_from([0.1, 0.3, 0.8]))
    scale = draw(st.lists(st.integers(1, 10), min_size=2, max_size=5))
    return {
        (i, j): int(rng.choice(scale))
        for i in range(SIZE)
        for j in range(min(SIZE, i + stride + 1))
        if i != j and rng.random() < (density if j > i else 0.15)
    }


# From always working at the sinks' end, through a fair mixture, to always sweeping.
leanings = st.sampled_from([-(10**9), -10, -3, 0, 10**9])


@contextmanager
def leaning(overhead):
    """Tune the engine so that a tiny network takes the routes of a huge one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "RING_OVERHEAD", overhead)
        patch.setattr(recommended, "FEW_RATERS", 2)
        patch.setattr(recommended, "FIRST_PROBE", 4)
        yield


def ids(values):
    return np.array(list(values), np.int64)


def edges_of(triples):
    members, friends, trust = np.array(list(triples), np.int64).reshape(-1, 3).T
    return Edges(members, friends, trust.astype(np.uint8))


def both(trust_by_pair):
    """The engine's network and the reference's."""
    plain = {}
    for (member, friend), trust in trust_by_pair.items():
        plain.setdefault(member, {})[friend] = trust
    edges = edges_of((*pair, trust) for pair, trust in trust_by_pair.items())
    return Network.from_edges(edges), plain
