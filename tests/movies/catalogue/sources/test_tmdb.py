import pytest

from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.sources.tmdb import Tmdb
from movies.genres import Genre
from tests.movies.catalogue.services import movie


@pytest.fixture
def tmdb(tmdb_on):
    with Tmdb() as client:
        yield client


def test_details(tmdb, services):
    description = FilmDescription(
        "Harbour", 2015, "Hamnen", (), ("Ann Berg",), 90, Genre.SCIENCE_FICTION, "tt0000011", 1
    )
    assert tmdb.details(1) == (description, "/harbour.jpg", "Boats come and go.", ["Cy Dahl"])
    assert services.requests[0].headers["Authorization"] == "Bearer test-token"
    assert "append_to_response=credits" in services.requests[0].path


def test_missing_values_stay_unknown(tmdb):
    assert tmdb.details(2) == (FilmDescription("Harbour Lights", tmdb_id=2), "", "", [])
    assert tmdb.details(99) is None


def test_a_poster_path_is_only_ever_a_file_name(tmdb, services):
    services.movies.append(movie(7, "Odd", "", poster_path="/../other/page.jpg"))
    assert tmdb.details(7).poster_path == ""


def test_look_up_by_imdb_id(tmdb):
    assert [film.tmdb_id for film in tmdb.look_up(FilmDescription("?", imdb_id="tt11"))] == [1]
    assert tmdb.look_up(FilmDescription("Harbour", imdb_id="tt99")) == []


def test_look_up_reads_every_page_of_the_year(tmdb, services):
    services.page_size = 2
    services.movies += [movie(number, "Harbour", "2015-01-01") for number in (3, 4, 5, 6)]
    found = tmdb.look_up(FilmDescription("Harbour", 2015))
    assert [film.tmdb_id for film in found] == [1, 3, 4, 5, 6]
