from itertools import combinations
from math import dist

from hypothesis import given, settings
from hypothesis import strategies as st

from social.picture.layout import HEIGHT, WIDTH, place


@st.composite
def graphs(draw):
    count = draw(st.integers(2, 40))
    links = draw(st.sets(st.sampled_from(list(combinations(range(count), 2))), min_size=1))
    return count, tuple(sorted(links))


@given(graphs())
@settings(max_examples=60)
def test_points_are_inside_the_frame_apart_and_always_the_same(graph):
    points = place(*graph)
    assert all(0 < x < WIDTH and 0 < y < HEIGHT for x, y in points)
    assert min(dist(*pair) for pair in combinations(points, 2)) > 26
    assert place.__wrapped__(*graph) == points


def test_two_circles_of_friends_are_drawn_apart():
    evens, odds = range(0, 12, 2), range(1, 12, 2)
    points = place(12, (*combinations(evens, 2), *combinations(odds, 2), (0, 1)))
    left, right = sorted(sorted(points[n][0] for n in circle) for circle in (evens, odds))
    assert left[-1] < right[0]
