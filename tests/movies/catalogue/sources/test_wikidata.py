import pytest

from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.sources.service import ServiceError
from movies.catalogue.sources.wikidata import Wikidata
from movies.genres import Genre


@pytest.fixture
def wikidata(services):
    with Wikidata("club@example.org") as client:
        yield client


def test_search(wikidata, services):
    assert wikidata.search("Harbour!") == [
        FilmDescription(
            "Harbour",
            2015,
            "Hamnen",
            directors=("Ann Berg", "Bo Ek"),
            runtime=90,
            genre_mask=Genre.ROMANCE | Genre.COMEDY,
            imdb_id="tt0000011",
            tmdb_id=1,
            fame=50,
        ),
        FilmDescription("Harbour Lights", tmdb_id=2, fame=45),
    ]
    assert all("club@example.org" in each.headers["User-Agent"] for each in services.requests)


@pytest.mark.parametrize("ids", [{"imdb_id": "tt33"}, {"tmdb_id": 3}])
def test_look_up_by_id(wikidata, ids):
    assert [film.title for film in wikidata.look_up(FilmDescription("?", **ids))] == ["Jaws"]


def test_a_band_has_the_best_known_first(wikidata):
    assert wikidata.items_with_sitelinks(range(5, 50)) == ["Q2", "Q5", "Q3"]


def test_a_missing_query_service_is_not_taken_for_an_empty_band(wikidata, services):
    services.faults.append((404, "", {}))
    with pytest.raises(ServiceError):
        wikidata.items_with_sitelinks(range(5, 50))
