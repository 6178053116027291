import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from movies.conversation import add_comment, like_review
from movies.reviews import write_review
from social.friendships import block, remove_friend, set_trust
from tests import cast


def figures(client, film):
    page = client.get(film.get_absolute_url()).text
    found = re.findall(r'data-(average|recommended|forecast)="(.*?)"', page)
    return {name: float(value) for name, value in found}


def authors(client, film, **query):
    return re.findall(
        r'data-review-author="(.*?)"', client.get(film.get_absolute_url(), query).text
    )


@pytest.fixture
def papers_example(alice, bob, chuck, jaws):
    set_trust(alice, bob, 9)
    set_trust(alice, chuck, 3)
    cast.rate(bob, jaws, 4)
    cast.rate(chuck, jaws, 2)


def test_alice_sees_three_and_a_half_stars_for_jaws(papers_example, alice, jaws):
    shown = figures(cast.signed_in(alice), jaws)
    assert (shown["recommended"], shown["average"]) == (3.5, 3)
    assert 0.5 <= shown["forecast"] <= 4
    assert figures(Client(), jaws) == {"average": 3}


def test_every_change_shows_on_the_next_request(papers_example, alice, bob, chuck, jaws):
    client = cast.signed_in(alice)
    client.post("/members/bob/trust/", {"trust": 1})
    assert figures(client, jaws)["recommended"] == 2.5
    cast.rate(chuck, jaws, 0.5)
    assert figures(client, jaws)["recommended"] == 1.5
    remove_friend(alice, chuck)
    assert figures(client, jaws)["recommended"] == 4
    block(bob, alice)
    assert "recommended" not in figures(client, jaws)


def test_the_page_says_who_it_came_from_and_through_whom(alice, bob, chuck, jaws):
    client = cast.signed_in(alice)

    def words():
        return " ".join(re.sub(r"<.*?>", "", client.get(jaws.get_absolute_url()).text).split())

    assert "you list nobody yet" in words()
    set_trust(alice, bob, 9)
    assert "nobody has rated this film" in words()
    cast.rate(chuck, jaws, 2)
    assert "Nobody you can reach" in words()
    set_trust(bob, chuck, 4)
    assert "From Chuck, two steps from you through Bob." in words()


def test_reviews_are_ordered_by_trust_before_paging(alice, jaws):
    for trust in (3, 10, 1, 7, 5, 9, 2, 8, 4, 6):
        friend = cast.member(f"trusted{trust}")
        set_trust(alice, friend, trust)
        write_review(friend, jaws, "Teeth")
    write_review(alice, jaws, "Mine")
    write_review(cast.member("stranger", is_public=True), jaws, "Newest")
    client = cast.signed_in(alice)
    assert authors(client, jaws) + authors(client, jaws, page=2) == [
        "alice",
        *(f"trusted{trust}" for trust in range(10, 0, -1)),
        "stranger",
    ]
    assert authors(Client(), jaws) == ["stranger"]


@pytest.mark.parametrize("page", ["0", "-1", "x", "1.5", "9" * 30, "\x00"])
def test_a_bad_page_number_is_a_404(alice, jaws, page):
    assert cast.signed_in(alice).get(jaws.get_absolute_url(), {"page": page}).status_code == 404


@pytest.mark.parametrize("reviews", [1, 40])
def test_the_page_takes_at_most_twelve_queries(papers_example, alice, bob, jaws, reviews):
    for number in range(reviews):
        author = cast.member(f"author{number}")
        set_trust(bob, author, 5)
        cast.rate(author, jaws, 3)
        review = write_review(author, jaws, "Teeth")
        like_review(bob, review.pk)
        add_comment(bob, review.pk, "Yes")
    client = cast.signed_in(alice)
    client.get(jaws.get_absolute_url())
    set_trust(alice, bob, 2)  # The request that catches up with a change is the dearest.
    with CaptureQueriesContext(connection) as queries:
        client.get(jaws.get_absolute_url())
    assert len(queries) <= 12


def test_halves_of_an_average_round_up(alice, jaws):
    for number, stars in enumerate([2.5, 2.5, 2.5, 3]):
        cast.rate(cast.member(f"rater{number}"), jaws, stars)
    alien = cast.film("Alien", 1979)
    cast.rate(alice, alien, 2)
    cast.rate(cast.member("bob"), alien, 2.5)
    client = cast.signed_in(alice)
    assert '"score">2.63 ' in client.get(jaws.get_absolute_url()).text
    assert "2.63" in client.get(f"/films/{jaws.pk}/film.ttl").text
    assert "average\N{NO-BREAK SPACE}2.3<" in client.get("/films/").text


def test_a_rated_film_shows_no_forecast(papers_example, alice, jaws):
    client = cast.signed_in(alice)
    assert "80% likely" in client.get(jaws.get_absolute_url()).text
    cast.rate(alice, jaws, 1)
    assert "forecast" not in re.sub(r"<.*?>", "", client.get(jaws.get_absolute_url()).text)
    assert "forecast" in figures(client, jaws)  # Scripts can still read it.


def test_it_lists_what_each_friend_gave(papers_example, alice, admin, jaws):
    set_trust(alice, admin, 10)
    cast.rate(admin, jaws, 1, only_me=True)
    page = cast.signed_in(alice).get(jaws.get_absolute_url()).text
    given = re.findall(r'(\w+)</a></span> <span class="stars[^>]*aria-label="(.*?)"', page)
    assert given == [("Bob", "4 stars"), ("Chuck", "2 stars")]


def test_the_ratings_and_my_stars_are_on_a_phones_first_screen(open_page, alice):
    title = "Dr. Strangelove or: How I Learned to Stop Worrying and Love the Bomb"
    film = cast.film(title, 1964, directors=["Stanley Kubrick"], line="A long line. " * 20)
    page = open_page(alice, viewport={"width": 375, "height": 667})
    page.goto(film.get_absolute_url())
    before = page.locator(".star-input").bounding_box()
    assert before["y"] + before["height"] < 667
    page.get_by_role("button", name="3 stars", exact=True).click()
    page.get_by_text("You gave it").wait_for()
    assert page.locator(".star-input").bounding_box()["y"] == before["y"]
