"""In-place actions on a slow connection, offline, and behind a proxy that has lost the site."""

from collections.abc import Callable
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from clubs.nights import voting
from clubs.nights.answers import answer
from clubs.nights.planning import plan_night
from movies import lists
from movies.reviews import write_review
from social.friendships import set_trust
from tests import cast
from tests.browsing import PHONE, assert_accessible


class Action(NamedTuple):
    address: str
    buttons: list[str]  # selectors, clicked in quick succession
    shown: str  # a selector that matches once all the clicks are stored
    is_stored: Callable[[], bool]


def stars(alice, bob, films):
    first, last = (f"#stars-{films[0].pk}-{half_stars}" for half_stars in (5, 6))
    return Action(
        films[0].get_absolute_url(),
        [first, last],
        f"{last}[aria-pressed=true]",
        lambda: alice.ratings.filter(half_stars=6).exists(),
    )


def marks(alice, bob, films):
    buttons = [f"#{kind}-{films[0].pk}" for kind in ("favourite", "watchlist")]
    shown = f"{buttons[1]}[aria-pressed=true]:has(+ {buttons[0]}[aria-pressed=true])"
    return Action("/films/", buttons, shown, lambda: alice.marks.count() == 2)


def likes(alice, bob, films):
    reviews = [write_review(bob, films[0], text) for text in ("Teeth", "More teeth")]
    return Action(
        films[0].get_absolute_url(),
        [f"#like-{review.pk}" for review in reviews],
        ":nth-match(.review [aria-pressed=true], 2)",
        lambda: all(review.likes.exists() for review in reviews),
    )


def list_moves(alice, bob, films):
    film_list = lists.create_list(alice, "Sundays")
    first, second, third = (lists.add_to_list(film_list, film) for film in films)
    return Action(
        film_list.get_absolute_url(),
        [f"#up-{third.pk}", f"#up-{second.pk}"],
        f"#item-{second.pk} + #item-{first.pk} + #item-{third.pk}",
        lambda: list(lists.in_order(film_list)) == [second, first, third],
    )


def votes(alice, bob, films):
    night = plan_night(alice, "Friday", invited=[bob])
    answer(bob, night, "coming")
    for film in films:
        voting.vote(bob, night, film)
    return Action(
        night.get_absolute_url(),
        [f"#tally-{film.pk}" for film in films],
        ":nth-match(.tally [aria-pressed=true], 3)",
        lambda: night.guests.get(member=alice).votes.count() == 3,
    )


def trust(alice, bob, films):
    set_trust(alice, bob, 1)
    for number in range(12):
        film = cast.film(f"Shared {number}")
        for member in (alice, bob):
            cast.rate(member, film, 1 + number % 4)
    return Action(
        "/members/alice/friends/",
        [".suggested button"],
        ":text('suggest the same value')",
        lambda: alice.friendships.get().trust > 1,
    )


def add_latency(page):
    session = page.context.new_cdp_session(page)
    conditions = {
        "offline": False,
        "latency": 300,
        "downloadThroughput": -1,
        "uploadThroughput": -1,
    }
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", conditions)


def click_quickly(page, selectors):
    """All in one turn of the event loop, so that no answer can come between them."""
    script = "all => all.map(s => document.querySelector(s)).forEach(b => { b.focus({preventScroll: true}); b.click() })"  # noqa: E501
    page.evaluate(script, selectors)


@pytest.mark.parametrize("make", [stars, marks, likes, votes, list_moves, trust])
def test_an_action_ends_in_the_stored_state_or_a_visible_error(open_page, alice, bob, make):
    action = make(alice, bob, [cast.film(title) for title in ("Jaws", "Alien", "Kes")])
    page = open_page(alice, viewport=PHONE | {"height": 500})
    page.goto(action.address)
    page.locator(action.buttons[-1]).evaluate(
        "button => button.scrollIntoView({block: 'center', behavior: 'instant'})"
    )
    error, regions = page.locator("#toast .error"), page.locator("h1, [data-in-place]")
    texts = regions.all_inner_texts()

    page.context.set_offline(True)
    click_quickly(page, action.buttons)
    expect(error).to_be_in_viewport()
    expect(page.locator("[aria-busy]")).to_have_count(0)
    page.context.set_offline(False)
    error.click()

    page.route("**/*", lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"))
    click_quickly(page, action.buttons)
    expect(error).to_contain_text("may not have been saved")
    expect(page.locator("[aria-busy]")).to_have_count(0)
    page.unroute("**/*")
    assert regions.all_inner_texts() == texts
    assert not action.is_stored()

    add_latency(page)
    scrolled = page.evaluate("scrollY")
    click_quickly(page, action.buttons)
    expect(page.locator(action.shown)).to_be_visible()
    expect(page.locator("[aria-busy]")).to_have_count(0)
    expect(error).to_have_count(0)
    assert action.is_stored()
    # The browser itself makes up for a change of height above the button.
    assert page.evaluate("scrollY") == pytest.approx(scrolled, abs=150)
    assert page.evaluate("Boolean(document.activeElement.closest('[data-in-place]'))")


def test_a_refusal_shows_in_place_with_the_present_state(open_page, alice, bob, jaws):
    review = write_review(bob, jaws, "Teeth")
    page = open_page(alice, viewport=PHONE)
    page.goto(jaws.get_absolute_url())
    review.delete()
    page.get_by_role("button", name="Like").click()
    expect(page.locator("#toast .error")).to_contain_text("deleted")
    expect(page.get_by_text("No reviews to show yet.")).to_be_visible()
    assert_accessible(page)


@pytest.mark.parametrize("javascript", [True, False])
def test_an_eleventh_vote_is_refused_on_the_nights_page(open_page, alice, jaws, javascript):
    night = plan_night(alice, "Friday")
    for number in range(voting.MAX_VOTES):
        voting.vote(alice, night, cast.film(f"Film {number}"))
    page = open_page(alice, javascript=javascript, viewport=PHONE)
    page.goto(f"{night.get_absolute_url()}?q=jaws")
    page.get_by_role("button", name="Vote for Jaws").first.click()
    expect(page.get_by_text("You have used all 10 votes.")).to_be_in_viewport()
    expect(page.get_by_role("heading", name="Friday")).to_be_visible()


def test_a_link_waits_for_the_clicks_before_it(open_page, alice, jaws):
    page = open_page(alice)
    page.goto(jaws.get_absolute_url())
    add_latency(page)
    click_quickly(page, [f"#stars-{jaws.pk}-5", f"#stars-{jaws.pk}-6", ".main-nav a"])
    page.wait_for_url("**/films/")
    assert alice.ratings.get().half_stars == 6


def test_a_click_after_the_session_has_ended_leads_to_signing_in(open_page, alice, jaws):
    page = open_page(alice)
    page.goto(jaws.get_absolute_url())
    page.context.clear_cookies(name="sessionid")
    page.get_by_role("button", name="Favourite").click()
    page.wait_for_url(f"**/accounts/login/?next={jaws.get_absolute_url()}")


def test_a_double_click_on_delete_is_one_click(open_page, alice):
    film_list = lists.create_list(alice, "Sundays")
    page = open_page(alice)
    page.goto(f"/lists/{film_list.pk}/edit/")
    add_latency(page)
    with page.expect_navigation():
        page.locator("[formaction$='/delete/']").evaluate(
            "b => { b.click(); setTimeout(() => b.click(), 100) }"
        )
    expect(page.locator("#messages p")).to_have_count(1)
    assert page.url.endswith("/members/alice/lists/")
