import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from movies.genres import Genre
from movies.marks import set_mark
from recommend.cards import film_cards
from recommend.refitting import refit
from social.friendships import block, set_trust
from tests import cast
from tests.browsing import PHONE, assert_accessible


@pytest.fixture
def films(db):
    """Six strangers agree on four films. One of them raves about a fifth."""
    films = {
        "Alien": cast.film("Alien", 1979, runtime=117, genre_mask=Genre.HORROR),
        "Brazil": cast.film("Brazil", 1985, runtime=142, directors=["Terry Gilliam"]),
        "Clue": cast.film("Clue", 1985, runtime=88, genre_mask=Genre.COMEDY | Genre.MYSTERY),
        "Dune": cast.film("Dune", 1984),
        "Rave": cast.film("Rave", 2001),
    }
    for number in range(6):
        stranger = cast.member(f"stranger{number}")
        for title, stars in {"Alien": 3.5, "Brazil": 3, "Clue": 2.5, "Dune": 1}.items():
            cast.rate(stranger, films[title], stars)
    cast.rate(stranger, films["Rave"], 4)
    refit()
    return films


def shown(member, part="picks", **filters):
    rows = cast.signed_in(member).get("/for-you/", filters).context[part]
    suggestions = [suggestion for suggestion, _ in rows] if part == "picks" else rows
    return {suggestion.film.title: suggestion for suggestion in suggestions}


def test_best_first_then_a_strangers_rave_and_nothing_poor(alice, films):
    assert list(shown(alice)) == ["Alien", "Brazil", "Clue", "Rave"]


def test_leaves_out_what_i_have_seen_and_what_is_gone(alice, films):
    cast.rate(alice, films["Alien"], 3, only_me=True)
    set_mark(alice, films["Brazil"], "seen")
    set_mark(alice, films["Clue"], "seen")
    assert list(shown(alice)) == ["Rave"]
    films["Rave"].delete()
    assert not shown(alice)


@pytest.mark.parametrize(
    ("filters", "titles"),
    [
        ({"genre": "mystery"}, ["Clue"]),
        ({"decade": 1980}, ["Brazil", "Clue"]),
        ({"decade": 1980, "runtime": 120}, ["Clue"]),
        ({"watchlist": "on"}, ["Unrated"]),
        ({"genre": "western"}, []),
    ],
)
def test_filters(alice, films, filters, titles):
    for film in films["Dune"], cast.film("Unrated"):
        set_mark(alice, film, "watchlist")
    assert list(shown(alice, **filters)) == titles


@pytest.mark.parametrize(
    ("query", "status"), [("genre=x", 400), ("decade=%00", 400), ("page=9", 302)]
)
def test_bad_input(alice, query, status):
    assert cast.signed_in(alice).get(f"/for-you/?{query}").status_code == status


def test_reasons_name_friends_in_order_of_name(alice, bob, chuck, films):
    set_trust(alice, bob, 1)
    set_trust(alice, chuck, 10)
    cast.rate(chuck, films["Alien"], 4)
    cast.rate(bob, films["Alien"], 3)
    cast.rate(bob, films["Clue"], 4, only_me=True)
    cast.rate(alice, cast.film("Time Bandits", directors=["Terry Gilliam"]), 3)
    refit()
    reasons = {title: pick.reason for title, pick in shown(alice).items()}
    assert reasons["Alien"] == "Bob and Chuck liked it."
    assert reasons["Brazil"] == "You liked Time Bandits, by the same director."
    assert "Bob" not in reasons.get("Clue", "")
    block(chuck, alice)
    assert shown(alice)["Alien"].reason == "Bob liked it."


def test_a_lone_fan_among_friends_is_no_reason(alice, bob, chuck, admin, films):
    for friend, stars in ((bob, 4), (chuck, 2.5), (admin, 2.5)):
        set_trust(alice, friend, 5)
        cast.rate(friend, films["Clue"], stars)
    assert shown(alice)["Clue"].reason == "Going by its forecast, it is worth a try."


def test_a_newcomer_is_asked_for_ratings_however_many_films_they_mark_seen(alice, films):
    client, others = cast.signed_in(alice), [cast.film(f"Film {n}") for n in range(5)]
    for film in others:
        set_mark(alice, film, "seen")
    assert "Rate a few films" in client.get("/for-you/").text
    for film in others:
        cast.rate(alice, film, 2)
    assert "Rate a few films" not in client.get("/for-you/").text


def test_my_circle_disagrees_with_the_crowd(alice, bob, films):
    set_trust(alice, bob, 9)
    for title, stars in {"Alien": 0.5, "Brazil": 3, "Dune": 3, "Rave": 0.5}.items():
        cast.rate(bob, films[title], stars)
    disputes = shown(alice, "disputes")
    assert list(disputes) == ["Alien", "Dune"]
    assert disputes["Alien"].verdicts == [("Bob", 1)]


def test_queries_do_not_grow_with_the_data(alice, bob, chuck, films):
    def count():
        client = cast.signed_in(alice)
        client.get("/for-you/")
        with CaptureQueriesContext(connection) as queries:
            client.get("/for-you/")
        return len(queries)

    set_trust(alice, chuck, 9)
    cast.rate(chuck, films["Alien"], 4)
    before = count()
    set_trust(alice, bob, 9)
    for film in [*films.values(), *(cast.film(f"Film {n}") for n in range(30))]:
        cast.rate(bob, film, 4)
    refit()
    assert count() == before


def test_filtering_on_a_phone(open_page, alice, bob, films):
    set_trust(alice, bob, 9)
    cast.rate(bob, films["Alien"], 0.5)
    page = open_page(alice, viewport=PHONE)
    page.goto("/for-you/")
    assert_accessible(page)
    page.get_by_label("Genre").select_option("Comedy")
    page.get_by_role("button", name="Show").click()
    page.wait_for_url("**genre=comedy**")
    assert page.locator(".card").count() == 1


def test_a_picks_card_shows_whether_it_is_on_my_watchlist(alice, films):
    set_mark(alice, films["Clue"], "watchlist", only_me=True)
    cards = [card for _, card in cast.signed_in(alice).get("/for-you/").context["picks"]]
    assert {card.film.title: card.marks for card in cards if card.marks} == {"Clue": {"watchlist"}}
    assert cards == film_cards(alice, [card.film for card in cards])
