"""Numba compiles a kernel at its first call, which should not be while a member waits."""

import numpy as np

from .arrays import Edges
from .graph import Network
from .tidaltrust import infer_trust


def compile_kernels() -> None:
    """Ask a network shaped so that the search works from both ends, which runs every kernel."""
    crowd = np.arange(4, 20_000)
    members = np.concatenate([[1, 2], np.zeros(len(crowd) + 1, np.int64)])
    friends = np.concatenate([[2, 3, 1], crowd])
    network = Network.from_edges(Edges(members, friends, np.ones(len(members), np.uint8)))
    infer_trust(network, 0, np.array([3]))
    network.friends_of(0)
    network.to_arrays()
