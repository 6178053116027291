import csv
from collections import defaultdict

from movies.catalogue.comparing import title_keys
from movies.catalogue.sources.movielens import read_movielens
from movies.catalogue.starter import load_starter_films, starter_films
from movies.genres import Genre
from movies.models import Film
from movies.titles import title_key

LAST_WHOLE_YEAR_IN_MOVIELENS = 2022
NOT_CONFIRMED_BY_MOVIELENS = {
    "A Brighter Summer Day",  # Absent.
    "Spring in a Small Town",  # Absent.
    "The Babadook",  # Absent.
    "Moonlight",  # Has no year there.
    "Andrei Rublev",  # Finished in 1966, and dated there by its showing at Cannes in 1969.
}


def test_it_loads_only_into_a_site_with_no_films(db):
    assert load_starter_films() == len(starter_films()) >= 550
    assert load_starter_films() == 0
    films = list(Film.objects.all())
    assert len(films) == len(starter_films())
    assert all(film.year and film.runtime and film.directors and film.genres for film in films)
    assert {genre for film in films for genre in film.genres} == set(Genre)


def test_titles_and_years_agree_with_movielens(public_data):
    years = defaultdict(set)
    for film in read_movielens(public_data / "movielens-catalogue"):
        for key in title_keys(film):
            years[key].add(film.year)
    unconfirmed = {
        film.title
        for film in starter_films()
        if film.year <= LAST_WHOLE_YEAR_IN_MOVIELENS
        # MovieLens often gives the year of the American release.
        and not any(
            years[key] & {film.year - 1, film.year, film.year + 1} for key in title_keys(film)
        )
    }
    assert unconfirmed == NOT_CONFIRMED_BY_MOVIELENS


def test_it_has_the_afi_top_50(public_data):
    with (public_data / "afi-top-50.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    ours = {(f.afi_rank, title_key(f.title), f.year) for f in starter_films() if f.afi_rank}
    assert ours == {(int(row["rank"]), title_key(row["title"]), int(row["year"])) for row in rows}
