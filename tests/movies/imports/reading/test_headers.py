"""Spreadsheets as people make them."""

from datetime import date

import pytest

from movies.imports.reading.history import QuestionError
from tests.movies.imports.reading.test_upload import kinds, read, scores


@pytest.mark.parametrize(
    "header",
    [
        "Movie Title,ReleaseYear,Rating 1-10,DateWatched",
        "Film/Movie,Year of release,Star rating (out of 10),Date (watched)",
        "Title*,Yr,My score /10,Watched (dd/mm/yyyy)",
        "Name,Date\nTitle,Year,Rating (0.5 to 10),Seen",
    ],
)
def test_spellings_of_a_header(header):
    history = read(f"{header}\nJaws,1975,4,2020-01-02\n")
    assert scores(history) == [("Jaws", 1975, 4, 10)]
    assert history.entries[-1].watched_on == date(2020, 1, 2)


def test_a_remark_that_changes_a_column_is_heeded():
    header = "Title (original),Title,Year (watched),Year,Rating (IMDb),Rating (mine)"
    history = read(f"{header}\nTiburón,Jaws,2021,1975,8.1,4\n", scale=10)
    assert scores(history) == [("Jaws", 1975, 4, 10)]
    assert history.unread_columns == ["Year (watched)", "Rating (IMDb)"]


def test_an_unknown_rating_column_is_named():
    with pytest.raises(QuestionError) as asked:
        read("Title,Year,Verdict\nJaws,1975,4\n")
    assert asked.value.examples == {"Verdict": "4"}


def test_a_column_of_titles_is_enough():
    history = read("Title\nJaws (1975)\n", "Films I haven't seen.csv")
    assert [(entry.kind, entry.film.year) for entry in history.entries] == [("watchlist", 1975)]


def test_a_word_in_other_text_is_no_header():
    with pytest.raises(QuestionError, match="has the titles"):
        read('Date,Content,Comment\n2020-01-01,x,"Great\nfilm\nindeed"\n')


def test_one_of_letterboxds_columns_hides_neither_the_others_nor_the_answer():
    history = read("Film,Year,My rating,imdbID,Private\nJaws,1975,4,tt0073195,yes\n", scale=4)
    assert scores(history) == [("Jaws", 1975, 4, 4)]
    assert history.entries[0].only_me


def test_watched_may_be_yes_or_no():
    history = read("Title,Year,Watched\nJaws,1975,Yes\nHeat,1995,No\n", "seen.csv")
    assert kinds(history) == {"seen": 1}
    assert [(row.title, row.reason) for row in history.skipped] == [("Heat", "not_seen")]


@pytest.mark.parametrize(
    ("cells", "film"),
    [
        ("Jaws,(1975)", ("Jaws", 1975)),
        ("Jaws,20/06/1975", ("Jaws", 1975)),
        ("Jaws [1975],", ("Jaws", 1975)),
        ("Jaws 19,????", ("Jaws 19", None)),
        ('"Godfather, The",1972', ("The Godfather", 1972)),
    ],
)
def test_spellings_of_a_film(cells, film):
    assert scores(read(f"Title,Year,Rating\n{cells},4/5\n")) == [(*film, 4, 5)]


def test_a_bare_decimal_comma_is_not_taken_for_a_review():
    history = read("Title,Year,Rating,Review\nJaws,1975,3,5,\nHeat,1995,4,,\n", scale=5)
    assert scores(history) == [("Heat", 1995, 4, 5)]
    assert [row.title for row in history.skipped] == ["Jaws"]


def test_a_repeated_row_is_another_viewing_but_the_same_review():
    row = "Jaws,1975,2020-01-01,A <i>big</i> boat\n"
    history = read(f"Title,Year,Watched on,Review\n{row}{row}")
    assert kinds(history) == {"viewing": 2, "review": 1}
    assert history.entries[1].text == "A *big* boat"
