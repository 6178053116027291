from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError, connection

from movies.catalogue.descriptions import FilmDescription as Row
from movies.catalogue.descriptions import describe
from movies.catalogue.facts import Source, describe_without
from movies.catalogue.member_films import add_files_films, add_film
from movies.catalogue.writes import add_from_source, edit_film, offer_facts, withdraw_facts
from movies.models import Film
from tests import cast

pytestmark = pytest.mark.django_db


def added(member, *rows):
    return add_files_films(rows, member, 1, private=False)


def test_a_missing_film_is_added_once(alice, bob):
    rows = (Row("Harbour", 2015), Row("HARBOUR", 2015), Row("Harbour", 2016), Row("Undated"))
    films = added(alice, *rows)
    assert films[0] == films[1] != films[2]
    assert (films[3].year, films[3].added_by, films[3].checked) == (None, alice, False)
    assert added(bob, *rows) == films
    assert Film.objects.count() == 3


def test_two_letterboxd_addresses_are_two_films(alice):
    rows = [Row("Harbour", 2015, letterboxd_uri=f"https://boxd.it/{code}") for code in "ab"]
    first, second = added(alice, *rows)
    assert first != second
    assert added(alice, *reversed(rows)) == [second, first]


@pytest.mark.django_db(transaction=True)
def test_members_who_add_a_film_at_the_same_moment_get_the_same_one():
    members = [cast.member(f"member{number}") for number in range(4)]
    start = Barrier(len(members))

    def add(member):
        start.wait()
        try:
            return added(member, Row("Harbour", 2015))[0].pk
        finally:
            connection.close()

    with ThreadPoolExecutor(len(members)) as pool:
        assert set(pool.map(add, members)) == {Film.objects.get().pk}


def test_a_member_may_insist_on_a_namesake_but_a_double_submit_adds_one(alice, jaws):
    namesake = add_film(Row("Jaws", 1975), alice, key="a")
    assert namesake != jaws
    assert add_film(Row("Jaws", 1975), alice, key="a") == namesake


def test_a_source_fills_gaps_and_keeps_the_rest(jaws):
    row = Row(
        "Jaws",
        1976,
        "Les Dents de la mer",
        directors=("Spielberg",),
        runtime=120,
        imdb_id="tt11",
        genre_mask=4,
    )
    assert (
        add_from_source([row], Source.WIKIDATA) == add_from_source([row], Source.WIKIDATA) == [jaws]
    )
    jaws.refresh_from_db()
    assert (jaws.year, jaws.runtime) == (1975, 124)
    assert (jaws.imdb_id, jaws.genre_mask, jaws.original_title) == (
        "tt0000011",
        4,
        row.original_title,
    )


def test_a_source_does_not_take_a_film_about_a_film_for_the_film(jaws):
    assert add_from_source([Row("Jaws: The Inside Story", 1975)], Source.WIKIDATA) != [jaws]


def test_a_source_corrects_a_members_film(alice):
    (film,) = added(alice, Row("Harbour", 2015, runtime=80, tmdb_id=9))
    add_from_source([Row("Harbour", 2015, runtime=90, imdb_id="tt11")], Source.WIKIDATA)
    film.refresh_from_db()
    assert (film.runtime, film.tmdb_id, film.checked) == (90, 9, True)


def test_a_false_id_does_not_turn_one_film_into_another(alice):
    (junk,) = added(alice, Row("Junk", 2005, imdb_id="tt11"))
    (real,) = add_from_source([Row("Harbour", 2015, imdb_id="tt11")], Source.WIKIDATA)
    assert real != junk
    assert Film.objects.get(imdb_id="tt0000011") == real
    assert added(alice, Row("Hamn", 2015, imdb_id="tt11")) == [real]


@pytest.mark.parametrize(
    "ids", [{"imdb_id": "tt0000011"}, {"tmdb_id": 5}, {"letterboxd_uri": "https://boxd.it/a"}]
)
def test_an_id_names_one_film(alice, ids):
    first = cast.film("Harbour", 2015, **ids)
    second = add_film(Row("Parcel", 1990, **ids), alice)
    assert list(Film.objects.filter(**ids)) == [first] != [second]
    with pytest.raises(IntegrityError):
        cast.film("Jaws", 1975, **ids)


def test_a_moderator_is_told_which_film_has_an_id(jaws):
    cast.film("Harbour", 2015, tmdb_id=5)
    with pytest.raises(ValidationError, match="Harbour"):
        edit_film(jaws.pk, tmdb_id=5)


def test_the_better_source_wins_until_it_is_withdrawn(alice):
    (film,) = added(alice, Row("Harbour", 2015, runtime=3, directors=("Ito",)))
    offer_facts({film.pk: Row("Harbour", 2015, runtime=90, synopsis="Boats.")}, Source.TMDB)
    offer_facts({film.pk: Row("Harbour", 2015, runtime=91, countries=("JP",))}, Source.WIKIDATA)
    film.refresh_from_db()
    assert (film.runtime, film.directors, film.countries) == (90, ["Ito"], ["JP"])
    runtimes = {claim["source"]: claim["runtime"] for claim in film.claims}
    assert runtimes == {"member": 3, "tmdb": 90, "wikidata": 91}
    published = describe_without(film, Source.TMDB)
    withdraw_facts([film.pk], Source.TMDB)
    film.refresh_from_db()
    assert (film.runtime, film.synopsis) == (91, "")
    assert describe(film) == published


def test_no_source_overrules_a_moderator(db):
    row = Row("Harbor", 2014, other_titles=("Junk", "Hamn"), imdb_id="tt11")
    (film,) = add_from_source([row], Source.MOVIELENS)
    edit_film(film.pk, title="Harbour", year=None, other_titles=["Hamn"])
    assert add_from_source([row], Source.TMDB) == [film]
    film.refresh_from_db()
    assert (film.title, film.year, film.other_titles) == ("Harbour", None, ["Hamn"])


def test_the_same_year_wins_a_film_that_two_rows_of_a_source_claim(jaws):
    films = add_from_source(
        [Row("Jaws", 1974, imdb_id="tt1"), Row("Jaws", 1975, imdb_id="tt2")], Source.WIKIDATA
    )
    assert films[0] != films[1] == jaws
