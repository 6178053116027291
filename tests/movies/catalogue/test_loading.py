from dataclasses import replace

import pytest

from movies.catalogue import loading
from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.facts import Source
from movies.catalogue.member_films import add_film
from movies.models import Film, LikelyDuplicate


def test_a_better_match_in_a_later_step_gets_the_film(jaws):
    filler = [FilmDescription(f"Film {number}") for number in range(loading.FILMS_PER_STEP)]
    rows = [
        FilmDescription("Jaws", 1974, imdb_id="1"),
        *filler,
        FilmDescription("Jaws", 1975, imdb_id="2"),
    ]
    assert list(loading.load_films(rows))[-1] == len(rows) == Film.objects.count()
    assert Film.objects.get(imdb_id="tt0000002") == jaws


@pytest.mark.parametrize(
    ("ours", "rows"),
    [
        (("Toll", 2023), [("The Toll", 2021)]),
        (("Toll", 2022), [("The Toll", 2021)]),
        (("The Harbour Bell", 2011), [("The Harbour Bell", 2013)]),
        (("The Harbour Bell", 2011), [("The Harbour Bell", 2010), ("The Harbour Bell", 2012)]),
        (("The Harbour Bell", 2011), [("The Harbour Bell", 2011), ("The Harbour Bell", 2011)]),
        (("The Harbour Bell", None), [("The Harbour Bell", 1950)]),
    ],
)
def test_a_load_never_turns_a_members_film_into_another(alice, ours, rows):
    film = add_film(FilmDescription(*ours), alice)
    rows = [FilmDescription(*row, imdb_id=str(number)) for number, row in enumerate(rows, 1)]
    list(loading.load_films(rows))
    film.refresh_from_db()
    assert (film.title, film.year, film.imdb_id) == (*ours, "")
    assert LikelyDuplicate.objects.filter(film=film).count() == len(rows)


def test_a_load_gives_a_members_film_its_id_but_leaves_its_title_and_year(alice):
    add_film(FilmDescription("The Harbour Bell", 2011), alice)
    for _ in range(2):
        list(loading.load_films([FilmDescription("Harbour Bell", 2012, imdb_id="11")]))
    facts = Film.objects.values_list("title", "year", "imdb_id", "member_added")
    assert facts.get() == ("The Harbour Bell", 2011, "tt0000011", False)


def test_a_film_that_was_held_back_is_known_by_its_two_titles(db):
    ours = FilmDescription("Andrei Rublev", 1966, other_titles=("Andrey Rublyov",))
    list(loading.load_films([ours], Source.STARTER))
    list(loading.load_films([replace(ours, year=1969, imdb_id="60107")]))
    assert list(Film.objects.values_list("year", "imdb_id")) == [(1966, "tt0060107")]
