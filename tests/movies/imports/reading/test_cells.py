import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from movies.imports.reading import cells
from movies.imports.reading.history import BadRowError


@pytest.mark.parametrize(
    "cell",
    [
        *("3.5", "3,5", " ３.５ ", "3.5E+00", "3½", "3 ½", "3 1/2", "3.5 stars", "3.5*"),
        *("★★★½", "★★★ ½☆", "***1/2"),
    ],
)
def test_spellings_of_a_score(cell):
    assert cells.score(cell) == (3.5, None)


def test_a_score_may_state_its_scale():
    assert (cells.score("8/10"), cells.score("80%")) == ((8, 10), (80, 100))
    assert cells.score("4 out of 5") == cells.score("4 stars out of 5") == (4, 5)
    assert (cells.score("1/20"), cells.score("1/2")) == ((1, 20), (0.5, None))


@pytest.mark.parametrize("cell", ["inf", "-1", "about 3", "3/0", "3/x", "03-May", "☆☆☆", "#DIV/0!"])
def test_what_is_not_a_score(cell):
    with pytest.raises(BadRowError):
        cells.score(cell)


@pytest.mark.parametrize("cell", ["tt0073195", "0073195", "73195.0", "imdb.com/title/tt0073195/"])
def test_spellings_of_an_imdb_id(cell):
    assert cells.imdb_id(cell) == "tt0073195"


@settings(derandomize=True)
@given(st.text("'=+-@ \ta"))
def test_a_defused_cell_is_no_formula_and_comes_back(text):
    assert not cells.defuse(text).lstrip().startswith(tuple("=+-@"))
    assert cells.restore(cells.defuse(text)) == text
