import pytest
from django.db import connection
from django.template.loader import get_template
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from movies.catalogue.starter import load_starter_films
from movies.genres import Genre
from movies.models import Film
from tests.browsing import PHONE, assert_accessible
from tests.cast import film, rate, signed_in

pytestmark = pytest.mark.django_db


def test_browsing(client, alice, jaws):
    duel = film("Duel", 1971, directors=["Steven Spielberg"], genre_mask=Genre.THRILLER)
    heat = film("Heat", 1995, genre_mask=Genre.THRILLER | Genre.CRIME)
    rate(alice, heat, 3)
    expected = {
        "": [heat, jaws, duel],
        "genre=thriller": [heat, duel],
        "decade=1970": [jaws, duel],
        "director=steven+spielberg&genre=thriller&decade=1970": [duel],
        "q=spielberg&genre=thriller": [duel],
        "director=Nobody": [],
    }
    for query, films in expected.items():
        assert [card.film for card in client.get(f"/films/?{query}").context["cards"]] == films


@pytest.mark.parametrize(
    ("query", "status"),
    [("genre=x", 400), ("decade=1975", 400), ("q=%00", 400), ("page=0", 404), ("page=2", 302)],
)
def test_bad_browsing(client, alice, query, status):
    assert client.get(f"/films/?{query}").status_code == status


def test_queries_do_not_grow_with_the_results(alice):
    client, counts = signed_in(alice), []
    for size in (1, 60):
        Film.objects.bulk_create(Film(title=f"Harbour {number}") for number in range(size))
        client.get("/films/?q=harbour")
        with CaptureQueriesContext(connection) as queries:
            page = client.get("/films/?q=harbour").context["page"]
        counts.append(len(queries))
    assert page.has_next
    assert counts[0] == counts[1]


def test_adding_warns_of_a_likely_duplicate(alice):
    casablanca = film("Casablanca", 1942)
    client, fields = signed_in(alice), {"title": "Casablnca", "year": 1943, "genres": ["war"]}
    assert client.post("/films/add/", fields).context["duplicates"] == [casablanca]
    fields |= {"is_new": "", "key": "a"}
    addresses = {client.post("/films/add/", fields).url for _ in range(2)}
    new = Film.objects.get(year=1943)
    assert (addresses, new.genres) == ({new.get_absolute_url()}, [Genre.WAR])


@pytest.mark.parametrize(
    "bad", [{"title": ""}, {"year": 19}, {"directors": "x" * 101}, {"title": "a\x07"}]
)
def test_a_bad_film_is_refused_with_the_text_kept(alice, bad):
    response = signed_in(alice).post("/films/add/", {"title": "T", "original_title": "Hamn"} | bad)
    assert (response.status_code, b"Hamn" in response.content) == (400, True)
    assert not Film.objects.exists()


def test_only_moderators_edit(alice, admin):
    harbour = film(
        "Harbor", 2015, tmdb_id=1, poster_path="/other.jpg", fame=9, directors=["A", "B"]
    )
    address = f"/films/{harbour.pk}/edit/"
    fields = {"title": "Harbour", "directors": "Ann Berg\r\n\r\nBo Ek", "tmdb_id": 2}
    assert signed_in(alice).post(address, fields).status_code == 404
    assert address in signed_in(admin).get(harbour.get_absolute_url(), follow=True).text
    assert b"A\nB</textarea>" in signed_in(admin).get(address).content
    signed_in(admin).post(address, fields)
    harbour.refresh_from_db()
    assert (harbour.title, harbour.directors) == ("Harbour", ["Ann Berg", "Bo Ek"])
    assert (harbour.year, harbour.poster_path, harbour.fame) == (None, "", 9)


def test_the_search_page_never_asks_a_service_and_a_broken_one_is_explained(alice, tmdb_on):
    client = signed_in(alice)
    assert b"Search TMDB" in client.get("/films/?q=harbour").content
    assert tmdb_on.requests == []
    tmdb_on.faults.append((500, "", {}))
    response = client.get("/films/elsewhere/?q=harbour")
    assert (response.status_code, b"TMDB answered with error 500" in response.content) == (
        200,
        True,
    )


def test_an_altered_result_is_refused(alice, tmdb_on):
    client = signed_in(alice)
    _, sealed = client.get("/films/elsewhere/?q=harbour").context["offers"][0]
    assert client.post("/films/elsewhere/add/", {"film": "x" + sealed}).status_code == 400
    assert not Film.objects.exists()


def test_tmdb_posters_come_with_its_notice_and_only_with_a_token(client, alice, settings):
    film("Harbour", poster_path="/harbour.jpg")
    response = client.get("/films/")
    assert "tmdb" not in (response.text + response["Content-Security-Policy"]).lower()
    settings.TMDB_TOKEN = "test-token"
    page = client.get("/films/").text
    assert "image.tmdb.org/t/p/w342/harbour.jpg" in page
    assert "not endorsed, certified, or otherwise approved by TMDB" in page


def test_an_id_that_the_catalogue_lacks_is_looked_up(alice, tmdb_on):
    offers = signed_in(alice).get("/films/elsewhere/?q=imdb.com/title/tt0000011/").context["offers"]
    assert [film.title for film, _ in offers] == ["Harbour"]


@pytest.mark.parametrize("javascript", [True, False])
def test_search_then_add_external(open_page, alice, jaws, wikidata_on, javascript):
    page = open_page(alice, javascript=javascript, viewport=PHONE)
    page.goto("/films/")
    box = page.get_by_label("Title or director")
    box.fill("harbour")
    if not javascript:
        box.press("Enter")
        page.get_by_role("link", name="Search Wikidata").click()
    add = page.get_by_role("button", name="Add Harbour (2015)")
    add.wait_for()
    if javascript:
        expect(box).to_be_focused()
        assert_accessible(page)
    add.click()
    expect(page.locator("h1")).to_contain_text("Harbour")
    assert Film.objects.get(title="Harbour").imdb_id == "tt0000011"


def test_every_starter_film_can_be_shown_as_a_candidate(db):
    load_starter_films()
    template = get_template("movies/catalogue/candidate.html")
    shown = {each.title: template.render({"film": each}) for each in Film.objects.all()}
    assert "Also called Le Fabuleux Destin d" in shown["Amélie"]
