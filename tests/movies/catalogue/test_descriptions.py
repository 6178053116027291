import pytest

from movies.catalogue.descriptions import FilmDescription, genre_mask
from movies.genres import Genre


def test_values_are_tidied_and_impossible_ones_dropped():
    untidy = FilmDescription(
        " Har\x00bour\xa0 Lights ",
        year=19,
        original_title="Harbour Lights",
        directors=("Ann", "", "Ann"),
        runtime=-1,
        imdb_id="TT11",
        tmdb_id=2**40,
    )
    assert untidy == FilmDescription("Harbour Lights", directors=("Ann",), imdb_id="tt0000011")


@pytest.mark.parametrize(
    ("text", "genres"),
    [
        ("Sci-Fi|Film-Noir|IMAX", Genre.SCIENCE_FICTION | Genre.FILM_NOIR),
        ("Musical, Children", Genre.MUSICAL | Genre.FAMILY),
        ("live-action animated film", Genre.ANIMATION),
        ("award-winning melodrama", 0),
    ],
)
def test_genres_by_other_catalogues_names(text, genres):
    assert genre_mask(text) == genres
