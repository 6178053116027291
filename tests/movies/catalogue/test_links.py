import pytest

from movies.catalogue.links import outside_links
from movies.models import Film
from tests.cast import film, rate, signed_in


@pytest.mark.parametrize(
    ("fields", "addresses"),
    [
        ({"tmdb_id": 5}, ["www.themoviedb.org/movie/5", "letterboxd.com/tmdb/5/"]),
        ({"imdb_id": "tt01"}, ["www.imdb.com/title/tt01/", "letterboxd.com/imdb/tt01/"]),
        ({"letterboxd_uri": "https://boxd.it/29V4"}, ["boxd.it/29V4"]),
        ({"letterboxd_uri": "https://boxd.it.example.org/x"}, []),
        ({"letterboxd_uri": "javascript:alert(1)"}, []),
    ],
)
def test_links_lead_only_to_the_three_sites(fields, addresses):
    links = outside_links(Film(**fields))
    assert [link.address for link in links] == [f"https://{each}" for each in addresses]


def test_a_films_page_has_its_facts_and_links(alice):
    facts = {"line": "A guide leads two men.", "cast": ["Ann Berg"], "language": "ru"}
    stalker = film("Stalker", runtime=162, countries=["SU", "DE"], imdb_id="tt0079944", **facts)
    page = signed_in(alice).get(stalker.get_absolute_url()).text.replace("\xa0", " ")
    for text in ("A guide leads", "Ann Berg", "Soviet Union, Germany", "Russian", "2 h 42 min"):
        assert text in page
    assert "https://www.imdb.com/title/tt0079944/" in page


def test_a_card_has_the_runtime_until_the_film_is_rated(alice, jaws):
    client = signed_in(alice)
    assert "2\xa0h\xa04\xa0min" in client.get("/films/").text
    rate(alice, jaws, 3)
    assert "2\xa0h\xa04\xa0min" not in client.get("/films/").text
