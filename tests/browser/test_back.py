"""The Back button, with the browser's back/forward cache off and on."""

import pytest
from playwright.sync_api import expect

from social.friendships import set_trust

pytestmark = pytest.mark.parametrize(
    "browser", [False, True], ids=["plain", "bfcache"], indirect=True
)
with_and_without_javascript = pytest.mark.parametrize("javascript", [True, False])


def go_back(page):
    page.go_back(wait_until="commit")  # A page from the back/forward cache has no load event.


def sign_out(page):
    page.get_by_label("Your menu").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("link", name="Sign in").first).to_be_visible()
    page.wait_for_load_state()


@with_and_without_javascript
def test_back_after_signing_out_shows_nothing_private(open_page, alice, bob, jaws, javascript):
    set_trust(alice, bob, 7)
    page = open_page(alice, javascript=javascript)
    page.goto("/members/alice/friends/")
    expect(page.get_by_text("Your trust: 7")).to_be_visible()
    page.goto(f"/films/{jaws.pk}/review/")
    sign_out(page)
    go_back(page)
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    go_back(page)
    expect(page.get_by_text("Error 404")).to_be_visible()


def test_a_kept_form_is_dropped_once_its_session_has_ended(open_page, alice, jaws):
    """With no Clear-Site-Data header, which browsers also ignore on plain http."""
    page = open_page(alice)
    page.goto(f"/films/{jaws.pk}/review/")
    page.context.clear_cookies()
    page.goto("/films/")
    go_back(page)
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


@with_and_without_javascript
def test_going_back_corrects_a_review(open_page, alice, jaws, javascript):
    page = open_page(alice, javascript=javascript)
    page.goto(jaws.get_absolute_url())
    page.get_by_role("link", name="Write a review").click()
    page.get_by_label("Your review").fill("The shark dies.")
    page.get_by_label("Contains spoilers").press("Enter")
    expect(page.get_by_text("Your review is saved.")).to_be_visible()
    go_back(page)
    page.get_by_label("Your review").fill("The shark dies!")
    page.get_by_label("Contains spoilers").check()
    page.get_by_label("Contains spoilers").press("Enter")
    expect(page.get_by_text("Your review is saved.")).to_be_visible()
    assert alice.reviews.values_list("text", "spoiler").get() == ("The shark dies!", True)


def test_back_shows_current_cards(open_page, alice, jaws):
    page = open_page(alice)
    page.goto("/films/")
    page.locator(".card a.title").click()
    page.get_by_role("button", name="3 stars", exact=True).click()
    page.get_by_role("button", name="Favourite").click()
    expect(page.get_by_role("button", name="Favourite", pressed=True)).to_be_visible()
    go_back(page)
    expect(page.get_by_role("button", name="Favourite: Jaws", pressed=True)).to_be_visible()
    expect(page.get_by_text("You gave it")).to_be_visible()


def test_going_back_offers_to_add_a_second_entry(open_page, alice, jaws):
    page = open_page(alice)
    page.goto(f"/films/{jaws.pk}/log/")
    notice = page.get_by_text("You have sent this form already.")
    expect(notice).to_have_count(0)
    for day, keeps_last in [("2019-05-05", None), ("2024-10-30", True), ("2024-10-31", False)]:
        if keeps_last is not None:
            go_back(page)
            expect(notice).to_be_visible()
            page.get_by_label("Keep that, and add this as well").set_checked(keeps_last)
        page.locator("[name=watched_on]").fill(day)
        page.locator("[name=watched_on]").press("Enter")
        expect(page.get_by_text("is in your diary")).to_be_visible()
    days = alice.viewings.order_by("pk").values_list("watched_on", flat=True)
    assert list(map(str, days)) == ["2019-05-05", "2024-10-31"]


def test_a_form_that_was_refused_does_not_claim_an_entry(open_page, alice):
    page = open_page(alice)
    page.goto("/nights/new/")
    page.get_by_label("Date", exact=True).fill("2020-01-01")
    page.get_by_role("button", name="Plan the night").click()
    expect(page.get_by_text("That date has passed.")).to_be_visible()
    page.wait_for_load_state()
    go_back(page)
    expect(page.get_by_text("That date has passed.")).to_have_count(0)
    expect(page.get_by_role("button", name="Plan the night")).to_be_visible()
    expect(page.get_by_text("You have sent this form already.")).to_have_count(0)
