from datetime import date

import pytest

from movies.diary import log_viewing
from movies.genres import Genre
from movies.stats import member_stats
from tests import cast


def counts(bars):
    return {bar.label: bar.value for bar in bars if bar.value}


@pytest.fixture
def history(alice, jaws):
    duel = cast.film(
        "Duel", 1971, directors=jaws.directors, runtime=90, genre_mask=Genre.ACTION | Genre.THRILLER
    )
    log_viewing(alice, duel, watched_on=date(2020, 5, 1), half_stars=2)
    log_viewing(alice, duel, watched_on=date(2021, 5, 9), half_stars=8)
    cast.rate(alice, jaws, 1)
    secret = cast.film("Heat", 1995, directors=["Michael Mann"], genre_mask=Genre.ACTION)
    log_viewing(alice, secret, watched_on=date(2019, 1, 1), only_me=True)


def test_all_time_counts_each_film_once_and_no_only_me_entry(alice, bob, history):
    stats = member_stats(bob, alice)
    assert (stats.films, stats.viewings, stats.hours, stats.mean_stars) == (2, 2, 4, 2.5)
    assert stats.years == [2021, 2020]
    assert counts(stats.by_stars) == {"1 star": 1, "4 stars": 1}
    assert counts(stats.by_month) == {"May": 2}
    assert counts(stats.by_decade) == {"1970s": 2}
    assert counts(stats.by_genre) == {"Action": 1, "Thriller": 1}
    assert counts(stats.by_director) == {"Steven Spielberg": 2}


def test_a_year_covers_that_years_diary(alice, bob, history):
    own = member_stats(alice, alice, 2019)
    assert (own.films, counts(own.by_month), own.by_stars) == (1, {"January": 1}, [])
    assert member_stats(bob, alice, 2019).films == 0


def test_a_disagreement_needs_a_crowd(alice, bob, chuck, jaws, history):
    cast.rate(bob, jaws, 4)
    assert member_stats(bob, alice).disagreements == []
    cast.rate(chuck, jaws, 4)
    assert member_stats(bob, alice).disagreements == [(jaws, 2)]


def test_the_page_says_when_hours_leave_films_out(alice, jaws):
    client = cast.signed_in(alice)
    cast.rate(alice, cast.film("Of no known length"), 3)
    assert "Hours of film are not counted" in client.get("/members/alice/stats/").text
    cast.rate(alice, jaws, 3)
    assert "The hours leave out one film" in client.get("/members/alice/stats/").text
