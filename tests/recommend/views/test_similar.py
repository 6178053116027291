import pytest
from django.test import Client

from movies.genres import Genre
from movies.models import Film
from recommend.refitting import refit
from tests import cast


@pytest.fixture
def alien(bob):
    scary = Genre.HORROR | Genre.SCIENCE_FICTION
    alien = cast.film("Alien", 1979, genre_mask=scary)
    cast.film("The Thing", 1982, genre_mask=scary)
    cast.film("Home Movie", 1980, genre_mask=scary, private=True)
    cast.film("Top Hat", 1935, genre_mask=Genre.COMEDY)
    for film in Film.objects.all():
        cast.rate(bob, film, 3)
    refit()
    return alien


def test_it_shows_similar_films_that_the_viewer_may_see(alice, alien):
    for client in (Client(), cast.signed_in(alice)):
        cards = client.get(f"/films/{alien.pk}/similar/").context["cards"]
        assert [card.film.title for card in cards] == ["The Thing"]
    assert "Too little" in Client().get(f"/films/{cast.film('Unknown').pk}/similar/").text


def test_the_film_page_loads_them_when_they_come_into_view(open_page, alice, alien):
    page = open_page(alice)
    page.goto(alien.get_absolute_url())
    page.get_by_role("heading", name="More like this").scroll_into_view_if_needed()
    page.locator("#similar .card").wait_for()
    assert page.locator("h1").count() == 1
