import pytest

from movies.imports.scores import half_stars


def test_ten_steps_keep_the_top_six_apart():
    expected = [1, 1, 2, 2, 3, 4, 5, 6, 7, 8]
    assert [half_stars(score, 10) for score in range(1, 11)] == expected
    assert [half_stars(score / 2, 5) for score in range(1, 11)] == expected


@pytest.mark.parametrize(
    ("score", "scale", "expected"),
    [
        (7.1, 10, 5),
        (7.5, 10, 6),
        (3.6, 5, 5),
        (0, 100, 1),
        (0, 10, 1),
        (70, 100, 5),
        (71, 100, 6),
        (3.5, 4, 7),
        (0, 4, 1),
        (14, 20, 5),
    ],
)
def test_other_scales(score, scale, expected):
    assert half_stars(score, scale) == expected
