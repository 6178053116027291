import csv

from movies.catalogue.comparing import Evidence
from movies.catalogue.descriptions import FilmDescription as Row
from movies.catalogue.loading import load_films
from movies.catalogue.sources.movielens import films_by_id
from movies.catalogue.starter import decline_starter_films, load_starter_films, starter_films
from movies.genres import Genre
from movies.models import Catalogue, Film
from movies.titles import title_key
from tests import cast


def test_a_site_gets_it_once_even_if_a_catalogue_came_first(db):
    working_title = Row("Avengers: Infinity War - Part II", 2019, imdb_id="tt4154796")
    list(load_films([working_title]))
    assert load_starter_films() + 1 == len(starter_films()) >= 1_500
    assert load_starter_films() == 0
    films = list(Film.objects.order_by("pk"))
    assert films[0].title == "Avengers: Endgame"
    assert all(film.year and film.runtime and film.directors and film.line for film in films)
    assert {genre for film in films for genre in film.genres} == set(Genre)


def test_an_upgrade_adds_new_films_but_none_that_a_moderator_removed(alice):
    Catalogue.objects.create(pk=1, starter_edition=1)
    jaws = cast.film("Jaws", 1975, directors=["Steven Spielberg"], runtime=130, fame=63)
    italian = cast.film("Arma letale", 1987, imdb_id="tt0093409", checked=False)
    load_starter_films()
    jaws, italian = Film.objects.get(title="Jaws"), Film.objects.get(pk=italian.pk)
    assert (jaws.imdb_id, jaws.runtime, jaws.cast[0]) == ("tt0073195", 130, "Roy Scheider")
    assert (italian.title, italian.directors) == ("Lethal Weapon", ["Richard Donner"])
    assert not Film.objects.filter(title="Casablanca").exists()
    assert Film.objects.count() > 1_000


def test_a_site_that_holds_a_data_set_gets_none(db):
    decline_starter_films()
    assert load_starter_films() == 0


def test_its_ids_name_the_same_films_in_movielens(public_data):
    theirs = {
        film.imdb_id: film for film in films_by_id(public_data / "movielens-catalogue").values()
    }
    pairs = [(film, theirs[film.imdb_id]) for film in starter_films() if film.imdb_id in theirs]
    assert len(pairs) > 1_800
    assert [
        ours.title for ours, other in pairs if abs(ours.year - (other.year or ours.year)) > 5
    ] == []
    named = [Evidence(ours).loose_keys & Evidence(other).loose_keys for ours, other in pairs]
    assert sum(map(bool, named)) > 0.97 * len(pairs)  # The rest have working or shortened titles.


def test_it_has_the_afi_top_50(public_data):
    with (public_data / "afi-top-50.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    ours = {(f.afi_rank, title_key(f.title), f.year) for f in starter_films() if f.afi_rank}
    assert ours == {(int(row["rank"]), title_key(row["title"]), int(row["year"])) for row in rows}
