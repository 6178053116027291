import numpy as np
import pytest

from recommend.engine import snapshot
from recommend.engine.graph import Network
from recommend.engine.synthetic import make_edges
from tests.recommend.engine.networks import both, edges_of


@pytest.fixture
def file(tmp_path):
    snapshot.save(Network.from_edges(make_edges(500)), (1, 2), tmp_path / "network")
    return tmp_path / "network"


def test_changes_are_folded_in(file):
    network = both({(1, 2): 3, (2, 1): 4})[0].changed(edges_of([(1, 2, 0), (5, 1, 9)]))
    snapshot.save(network, (7, 2**63 - 1), file)
    loaded, label = snapshot.load(file)
    np.testing.assert_equal(loaded.to_arrays(), both({(2, 1): 4, (5, 1): 9})[0].to_arrays())
    assert label == (7, 2**63 - 1)


def test_an_empty_network(file):
    snapshot.save(both({})[0], (0, 0), file)
    assert snapshot.load(file)[0].size == 0


def test_it_is_private_and_small(file):
    assert file.stat().st_mode & 0o077 == 0
    assert file.stat().st_size <= 16 * len(make_edges(500).members)
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:8],
        lambda data: data[:-1],
        lambda data: data[:-4],
        lambda data: bytes(len(data)),
        lambda data: data[:5000] + bytes([data[5000] ^ 1]) + data[5001:],
    ],
)
def test_damage_is_noticed(file, damage):
    file.write_bytes(damage(file.read_bytes()))
    assert snapshot.load(file) is None
