"""Which column is which."""

from datetime import date

import pytest

from movies.imports.reading.history import Kind, QuestionError
from movies.imports.reasons import Reason
from tests.movies.imports.reading.test_upload import kinds, read, scores

CLUB = (
    "Date watched,Film,Year,Picked by,Ines,Tomas,Priya,Average\n"
    "2024-03-14,Fargo,1996,Ines,8,7,9,8\n2024-03-21,Jaws,1975,Tomas,6,9,-,7.5\n"
)


def asked(text, name="upload.csv", **answers):
    with pytest.raises(QuestionError) as question:
        read(text, name, **answers)
    return question.value.topic, list(question.value.examples)


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        (CLUB, ["Ines", "Tomas", "Priya"]),
        ("Movie,Ines,Tomas\nFargo,8,7\n", ["Ines", "Tomas"]),
        ("Film club 2024\n\nMovie,Ines,Tomas\nFargo,8,7\n", ["Ines", "Tomas"]),
        ("Movie,Score,Ines,Tomas\nFargo,7.5,8,7\n", ["Score", "Ines", "Tomas"]),
        ("title,rating,star\nFargo,8.6,1\n", ["rating", "star"]),
        ("Title,Rating,Me\nFargo,8.1,7\n", ["Rating", "Me"]),
        ("Title,Rating,Votes\nFargo,8.1,700000\n", ["Rating"]),
        ("Title,Rating,Rating\nFargo,1,2\n", ["Rating #2", "Rating #3"]),
    ],
)
def test_a_doubtful_column_of_ratings_is_asked_about(text, columns):
    assert asked(text, scale=10) == ("column_rating", columns)
    assert scores(read(text, scale=10, columns={"rating": columns[-1].upper()}))


@pytest.mark.parametrize(
    "text",
    [
        "Title,Rating,My rating\nJaws,8.1,7\n",
        "#,Title,Rating,IMDb rating,Runtime,Average\n1,Jaws,7,8.1,99,7.5\n",
        "Title,Rating,Scariness\nJaws,7,9\n",
    ],
)
def test_a_plain_column_of_ratings_is_not(text):
    assert scores(read(text, scale=10)) == [("Jaws", None, 7, 10)]


def test_a_member_who_gave_no_score_was_not_there():
    history = read(CLUB, scale=10, columns={"rating": "Priya"})
    assert kinds(history) == {"rating": 1, "viewing": 1}
    assert [row.reason for row in history.skipped] == [Reason.NO_SCORE_OF_YOURS]


def test_a_members_remarks_come_with_their_ratings_and_nobody_elses():
    text = "movie,review,ines_rating,ines_blurb,tomas_rating\nJaws,Ours,8,Hers,7\n"
    hers, his = (read(text, scale=10, columns={"rating": f"{x}_rating"}) for x in ("ines", "tomas"))
    assert [entry.text for entry in hers.entries if entry.kind is Kind.REVIEW] == ["Hers"]
    assert kinds(his) == {"rating": 1}


def test_a_column_that_is_not_there_is_asked_for_again():
    assert asked(CLUB, columns={"rating": "Inez"})[0] == "column_rating"


def test_any_column_can_be_named():
    text = "Что,Когда,Как\nСталкер,2024-03-14,9/10\n"
    assert asked(text) == ("column_title", ["Что", "Когда", "Как"])
    history = read(text, columns={"title": "Что", "watched": "Когда", "rating": "Как"})
    assert scores(history) == [("Сталкер", None, 9, 10)]
    assert history.entries[1].watched_on == date(2024, 3, 14)


def test_a_plain_date_is_the_viewings_unless_the_member_or_the_file_says_otherwise():
    text = "Title,Rating,Date\nJaws,4/5,2024-03-14\n"
    assert read(text).entries[1].watched_on == date(2024, 3, 14)
    (rating,) = read(text, columns={"rated": "Date"}).entries
    assert rating.when.date() == date(2024, 3, 14)
    assert kinds(read("Title,Date\nJaws,2024-03-14\n", "watchlist.csv")) == {"watchlist": 1}
    assert asked(text.replace("2024", "1975")) == ("column_watched", ["Date"])


@pytest.mark.parametrize("cell", ["2019", "2019-03", "3/2019", "March 2019", "März 2019", "Mar-19"])
def test_a_year_or_a_month_alone_gives_an_undated_viewing(cell):
    rating, viewing = read(f"Title,Rating,Watched\nJaws,4/5,{cell}\n").entries
    assert (viewing.kind, viewing.watched_on) == (Kind.VIEWING, None)
    assert viewing.remark == Reason.NO_DAY.about(cell=cell)
    assert (rating.when and rating.when.year) == (None if cell == "Mar-19" else 2019)


def test_a_spreadsheet_gives_all_that_it_knows_of_a_film():
    header = "Title,Original title,Year,Director,Runtime,Link,Rating\n"
    row = "Jaws,Hai,June 1975,Steven Spielberg,2h 4m,https://www.imdb.com/title/tt0073195/,4/5"
    film = read(header + row).entries[0].film
    assert (film.original_title, film.year, film.runtime) == ("Hai", 1975, 124)
    assert (film.directors, film.imdb_id) == (("Steven Spielberg",), "tt0073195")


def test_a_known_formats_column_may_be_respaced():
    text = "Simkl ID,Title,Watchlist,Watched Date\n1,Jaws,completed,2024-03-14\n"
    assert read(text).entries[0].watched_on == date(2024, 3, 14)


def test_a_numbered_film_in_a_sheet_is_no_episode():
    (entry,) = read("Title,Rating\nStar Wars: Episode 4,4/5\n").entries
    assert not entry.television
