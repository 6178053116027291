import pytest

from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.sources.service import ServiceError
from movies.catalogue.sources.wikidata import IDS_PER_SEARCH, Wikidata, WikidataQueries
from movies.genres import Genre
from tests.movies.catalogue.services import date, duration, item, statement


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
            countries=("SE",),
            language="sv",
            local_titles=(("de", "Der Hafen"), ("fr", "Le Port")),
            cast=("Cy Dahl",),
        ),
        FilmDescription("Harbour Lights", tmdb_id=2, fame=45),
    ]
    assert all("club@example.org" in each.headers["User-Agent"] for each in services.requests)


@pytest.mark.parametrize("ids", [{"imdb_id": "tt33"}, {"tmdb_id": 3}])
def test_look_up_by_id(wikidata, ids):
    assert [film.title for film in wikidata.look_up(FilmDescription("?", **ids))] == ["Jaws"]


def test_a_full_batch_of_ids_takes_one_search_and_no_query(wikidata, services):
    films = [FilmDescription("?", imdb_id=f"tt{10**7 + n}") for n in range(IDS_PER_SEARCH - 1)]
    found = wikidata.look_up_ids([*films, FilmDescription("?", imdb_id="tt33")])
    assert [len(each) for each in found] == [0] * len(films) + [1]
    assert [each.path[:8] for each in services.requests] == ["/api.php"] * 2


@pytest.mark.parametrize(
    ("properties", "year", "runtime"),
    [
        ({"P577": [statement(date(1950), "deprecated"), date(1982)]}, 1982, None),
        ({"P577": [date(1981), statement(date(1982), "preferred")]}, 1982, None),
        ({"P577": [date(1980, precision=8), date(1984)]}, 1984, None),
        ({"P577": [date(1980, precision=8)]}, None, None),
        ({"P2047": [statement(duration(9), "deprecated"), duration(95)]}, None, 95),
        ({"P2047": [duration(1.5, "Q25235"), duration(6, "Q199")]}, None, 90),
    ],
)
def test_only_the_best_and_precise_values_are_taken(wikidata, services, properties, year, runtime):
    services.items["Q7"] = item({"en": "Odd"}, P4947=["7"], **properties)
    (film,) = wikidata.describe(["Q7"])
    assert (film.year, film.runtime) == (year, runtime)


@pytest.mark.parametrize(
    ("properties", "is_found"),
    [
        ({"P345": ["tt0000088", "tt0000077"], "P31": ["Q11424"]}, True),
        ({"P345": ["tt0000077"], "P31": ["Q5398426"]}, False),  # A television series.
        ({"P345": [statement("tt0000077", "deprecated")], "P31": ["Q11424"]}, False),
    ],
)
def test_an_id_must_still_name_a_film(wikidata, services, properties, is_found):
    services.items["Q7"] = item({"en": "Odd"}, **properties)
    found = wikidata.look_up(FilmDescription("?", imdb_id="tt77"))
    assert [film.imdb_id for film in found] == ["tt0000077"] * is_found


def test_an_odd_or_deleted_item_does_not_cost_the_others(wikidata, services):
    services.items["Q7"] = item({"en": "Odd"}, P4947=["7"], P577=["soon"])
    assert [film.title for film in wikidata.describe(["Q7", "Q999", "Q3"])] == ["Jaws"]


def test_a_band_has_the_best_known_first(services):
    with WikidataQueries("club@example.org") as queries:
        assert queries.items_with_sitelinks(range(5, 50)) == ["Q2", "Q5", "Q3"]


def test_a_missing_query_service_is_no_empty_band_and_leaves_the_api_in_use(wikidata, services):
    services.faults.append((404, "", {}))
    with WikidataQueries("club@example.org") as queries, pytest.raises(ServiceError):
        queries.items_with_sitelinks(range(5, 50))
    assert wikidata.search("jaws")
