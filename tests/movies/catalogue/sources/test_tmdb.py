import pytest

from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.sources.tmdb import Tmdb
from movies.genres import Genre
from tests.movies.catalogue.services import V3_KEY, movie, video


@pytest.fixture
def tmdb(tmdb_on):
    with Tmdb("test-token") as client:
        yield client


def test_details(tmdb):
    assert tmdb.details(1) == FilmDescription(
        "Harbour",
        2015,
        "Hamnen",
        directors=("Ann Berg",),
        runtime=90,
        genre_mask=Genre.SCIENCE_FICTION,
        imdb_id="tt0000011",
        tmdb_id=1,
        fame=10,
        countries=("SE",),
        language="sv",
        local_titles=(("es", "El puerto"),),
        cast=("Cy Dahl",),
        synopsis="Boats come and go.",
        poster_path="/harbour.jpg",
    )


def test_a_short_key_goes_in_the_address_and_not_in_a_header(services):
    with Tmdb(V3_KEY) as tmdb:
        assert tmdb.details(1).title == "Harbour"
    assert "Authorization" not in services.requests[0].headers


def test_missing_values_stay_unknown(tmdb):
    assert tmdb.details(2) == FilmDescription("Harbour Lights", tmdb_id=2)
    assert tmdb.details(99) is None
    assert tmdb.ways_to_watch(2) == tmdb.ways_to_watch(99) == ("", {})


def test_ways_to_watch(tmdb):
    assert tmdb.ways_to_watch(1) == (
        "https://www.youtube.com/watch?v=real",
        {"DE": {"stream": ["Strom"], "rent": ["Leih"]}, "GB": {"free": ["Telly"]}},
    )


def test_a_trailer_is_only_ever_a_video_on_a_known_site(tmdb, services):
    videos = [video("x&list=y"), video("x", site="Elsewhere")]
    services.movies.append(movie(7, "Odd", "", videos={"results": videos}))
    assert tmdb.ways_to_watch(7).trailer_url == ""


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
