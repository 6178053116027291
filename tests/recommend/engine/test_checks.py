import numpy as np
import pytest

from recommend.engine.arrays import NO_EDGES, Edges, Ratings
from recommend.engine.forecast.fitting import fit
from recommend.engine.graph import Network
from recommend.engine.recommended import RaterArrays, recommend
from recommend.engine.tidaltrust import infer_trust

GOOD = Edges([1, 1], [2, 3], [9, 3])


@pytest.mark.parametrize("make", [Network.from_edges, Network.from_edges(GOOD).changed])
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"trust": np.uint8([90, 30])}, "trust must be .* to 10"),
        ({"trust": [9.0, 3.5]}, "trust must be one column of whole numbers"),
        ({"trust": [265, 3]}, "trust must be"),
        ({"members": [1.0, 1.0]}, "members must be"),
        ({"members": [[1], [1, 2]]}, "members must be"),
        ({"friends": [2, -3]}, "friends must be"),
        ({"friends": ["2", "3"]}, "friends must be"),
        ({"friends": [2]}, "equally long"),
        ({"friends": [1, 3]}, "their own friend"),
    ],
)
def test_bad_edges(make, change, message):
    with pytest.raises(ValueError, match=message):
        make(GOOD._replace(**change))


def test_a_repeated_pair():
    with pytest.raises(ValueError, match="edges must hold each pair at most once"):
        Network.from_edges(Edges([1, 1], [2, 2], [9, 3]))
    with pytest.raises(ValueError, match="ratings must hold each pair at most once"):
        fit(Ratings([1, 1], [2, 2], [8, 8]), NO_EDGES)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda network: infer_trust(network, 1.0, [2]), "source must be"),
        (lambda network: infer_trust(network, -1, [2]), "source must be"),
        (lambda network: infer_trust(network, 1, [2.5]), "sinks must be"),
        (lambda network: infer_trust(network, 1, 2), "sinks must be"),
        (lambda network: recommend(network, None, RaterArrays([2], [8])), "source must be"),
        (lambda network: RaterArrays([3, 2], [8, 4]), "members must be in ascending order"),
        (lambda network: RaterArrays([2, 3], [4.0, 2.5]), "half_stars must be"),
        (lambda network: fit(Ratings([1], [2], [9]), NO_EDGES), "half_stars must be"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(ValueError, match=message):
        call(Network.from_edges(GOOD))


@pytest.mark.parametrize("kind", [list, np.int8, np.int32, np.uint64])
def test_any_kind_of_whole_number_gives_the_same_answer(kind):
    network = Network.from_edges(Edges(*map(kind, GOOD)))
    assert infer_trust(network, 1, kind([2, 3])).trust.tolist() == [9, 3]
    assert recommend(network, 1, RaterArrays(kind([2, 3]), kind([8, 4]))).half_stars() == 7
