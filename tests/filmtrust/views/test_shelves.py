import pytest

from movies.diary import log_viewing
from movies.genres import Genre
from movies.marks import set_mark
from tests import cast


@pytest.fixture
def shelved(alice, jaws):
    alien = cast.film("alien", 1979, genre_mask=Genre.HORROR | Genre.SCIENCE_FICTION, runtime=117)
    heat, up = cast.film("Heat", 1995), cast.film("Up")
    cast.rate(alice, jaws, 4)
    log_viewing(alice, alien, half_stars=3)
    set_mark(alice, up, "seen")
    log_viewing(alice, heat)
    cast.rate(alice, heat, 0.5, only_me=True)
    for film in (heat, jaws):
        set_mark(alice, film, "favourite")


@pytest.mark.parametrize(
    ("address", "titles"),
    [
        ("films/", "Heat Up alien Jaws"),
        ("films/?sort=title", "alien Heat Jaws Up"),
        ("films/?sort=oldest", "Jaws alien Heat Up"),
        ("films/?sort=newest", "Heat alien Jaws Up"),
        ("films/?sort=worst", "alien Jaws Up Heat"),
        ("films/?sort=best&decade=1970", "Jaws alien"),
        ("films/?sort=average&decade=1970", "Jaws alien"),
        ("films/?sort=shortest&decade=1970", "alien Jaws"),
        ("films/?genre=horror", "alien"),
        ("films/?stars=1.5", "alien"),
        ("films/?stars=0.5", ""),
        ("films/?stars=none", "Heat Up"),
        ("favourites/", "Jaws Heat"),
        ("favourites/?stars=4", "Jaws"),
        ("watchlist/", ""),
    ],
)
def test_filters_and_sorts_use_only_what_the_viewer_may_see(bob, shelved, address, titles):
    page = cast.signed_in(bob).get(f"/members/alice/{address}").context["page"]
    assert [film.title for film in page] == titles.split()


def test_titles_are_sorted_as_they_are_shown(alice, jaws):
    for film in (jaws, cast.film("Alien", local_titles={"de": "Unheimlich"})):
        cast.rate(alice, film, 3)
    client = cast.signed_in(alice, headers={"Accept-Language": "de"})
    page = client.get("/members/alice/films/?sort=title").context["page"]
    assert [film.title for film in page] == ["Jaws", "Alien"]


def test_the_owner_hides_an_entry(alice, bob, jaws):
    set_mark(alice, jaws, "watchlist")
    cast.signed_in(alice).post(f"/films/{jaws.pk}/only-me/", {"hide": "watchlist"})
    assert 'name="share"' in cast.signed_in(alice).get("/members/alice/watchlist/").text
    assert "Jaws" not in cast.signed_in(bob).get("/members/alice/watchlist/").text


def test_hiding_a_film_hides_its_viewings_too(alice, bob, jaws):
    log_viewing(alice, jaws, half_stars=3)
    cast.signed_in(alice).post(f"/films/{jaws.pk}/only-me/", {"hide": "film"})
    assert "Jaws" not in cast.signed_in(bob).get("/members/alice/films/").text
