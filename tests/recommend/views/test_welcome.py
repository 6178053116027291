import pytest

from recommend.views.welcome import TELLING
from tests import cast


@pytest.fixture
def classics(db):
    return [cast.film(f"Classic {rank}", afi_rank=rank) for rank in (1, 2, 50, 51)]


def test_it_rates_the_top_fifty_and_overwrites_nothing(alice, classics):
    cast.rate(alice, classics[0], 1, only_me=True)
    data = {f"film-{film.pk}": "3.5" for film in classics} | {f"film-{classics[1].pk}": ""}
    assert cast.signed_in(alice).post("/welcome/", data).url == "/welcome/friends/"
    ratings = alice.ratings.values_list("film__afi_rank", "half_stars", "only_me")
    assert set(ratings) == {(1, 2, True), (50, 7, False)}


def test_a_bad_rating_keeps_the_others_on_the_page(alice, classics):
    good, bad = (f"film-{film.pk}" for film in classics[:2])
    response = cast.signed_in(alice).post("/welcome/", {good: "3", bad: "9"})
    assert response.status_code == 400
    assert 'aria-label="3 stars" checked' in response.text
    assert not alice.ratings.exists()


def test_a_site_without_classics_leads_on(alice):
    assert 'href="/welcome/friends/"' in cast.signed_in(alice).get("/welcome/").text


def test_telling_films_follow_and_each_round_asks_about_others(alice, classics):
    for number in range(TELLING + 2):
        cast.film(f"Other {number}", pk=10**18 + 10**6 + number)  # A data set may leave such ids.
    client = cast.signed_in(alice)
    first = [film for film, _ in client.get("/welcome/").context["telling"]]
    assert len(first) == TELLING
    assert not set(first) & set(classics[:3])
    data = {"asked": "".join(f"{film.pk}," for film in first), f"film-{first[0].pk}": "4"}
    later = client.post("/welcome/", data | {"more": "films"}, follow=True).context
    assert alice.ratings.get().film == first[0]
    assert (len(later["classics"]), len(later["telling"])) == (0, 3)
    assert not {film for film, _ in later["telling"]} & set(first)
    assert client.post("/welcome/", {"asked": "x"}).status_code == 400
