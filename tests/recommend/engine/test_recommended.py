import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommend.engine.recommended import RaterArrays, recommend
from tests.recommend.engine import reference
from tests.recommend.engine.networks import both, ids, leaning, leanings, members, networks, quick

ALICE, BOB, CHUCK = 1, 2, 3


def ask(edges, source, ratings):
    raters = sorted(ratings)
    half_stars = np.array([ratings[rater] for rater in raters], np.uint8)
    return recommend(both(edges)[0], source, RaterArrays(ids(raters), half_stars))


def test_alice_sees_three_and_a_half_for_jaws():
    jaws = ask({(ALICE, BOB): 9, (ALICE, CHUCK): 3}, ALICE, {BOB: 8, CHUCK: 4})
    assert jaws.half_stars() == 7
    assert jaws.half_stars_of_strongest() == 8
    assert (jaws.depth, jaws.raters.tolist()) == (1, [BOB, CHUCK])


def test_ones_own_rating_is_left_out():
    assert ask({(ALICE, BOB): 9, (BOB, ALICE): 9}, ALICE, {ALICE: 8}) is None


@pytest.mark.parametrize("lower", range(1, 8))
def test_an_exact_half_rounds_up_whatever_floating_point_makes_of_it(lower):
    # Both raters are trusted alike, by a fraction that binary cannot hold.
    for a in range(1, 11):
        for b in range(1, 11):
            edges = {(0, 1): 3, (0, 2): 3, (0, 3): 3}
            edges |= {(i, rater): t for rater in (4, 5) for i, t in ((1, a), (2, b), (3, 1))}
            assert ask(edges, 0, {4: lower, 5: lower + 1}).half_stars() == lower + 1


@quick
@given(networks(), st.dictionaries(members, st.integers(1, 8)), leanings)
def test_agrees_with_the_reference(edges, ratings, overhead):
    plain = both(edges)[1]
    for source in (0, 1, 5, 13):
        with leaning(overhead):
            found = ask(edges, source, ratings)
        raters = reference.nearest_raters(plain, source, ratings)
        if not raters:
            assert found is None
            continue
        steps = [reference.shortest_path_edges(plain, source, rater) for rater in raters]
        assert found.raters.tolist() == raters
        assert found.depth == len(steps[0])
        assert found.through.tolist() == sorted({j for path in steps for _, j, _ in path[0]})
        assert found.half_stars() == reference.recommended(plain, source, ratings)
        assert found.half_stars_of_strongest() == reference.recommended(
            plain, source, ratings, True
        )


def test_the_explanation_names_a_friend_whose_path_is_under_the_threshold():
    found = ask({(0, 1): 10, (0, 2): 1, (1, 3): 5, (2, 3): 5, (0, 4): 10}, 0, {3: 6})
    assert found.through.tolist() == [1, 2]
