import pytest
from playwright.sync_api import expect

from tests import cast
from tests.browsing import PHONE, assert_accessible


@pytest.mark.parametrize("javascript", [True, False])
def test_logging_a_film(open_page, alice, jaws, javascript):
    page = open_page(alice, javascript=javascript, viewport=PHONE)
    check = assert_accessible if javascript else lambda page: None  # axe is a script.
    page.goto(f"/films/{jaws.pk}/log/")
    page.get_by_label("Watched on").fill("2999-05-01")
    page.get_by_label("3.5 stars").check()
    page.get_by_label("Tags").fill("Cinema, with mum")
    page.get_by_label("Review").fill("A bigger boat.")
    page.get_by_role("button", name="Add to diary").click()
    expect(page.get_by_role("alert")).to_contain_text("in the future")
    check(page)
    page.get_by_label("Watched on").fill("2020-05-01")
    page.get_by_role("button", name="Add to diary").click()
    expect(page.get_by_text("Jaws is in your diary.")).to_be_visible()
    assert (alice.ratings.get().half_stars, alice.reviews.get().text) == (7, "A bigger boat.")

    page.goto("/members/alice/diary/")
    page.get_by_role("link", name="with mum", exact=True).click()
    expect(page.get_by_role("heading", name="May 2020")).to_be_visible()
    check(page)
    page.get_by_role("link", name="Stats").click()
    expect(page.get_by_role("img", name="3.5 stars: 1.")).to_be_visible()
    check(page)
    page.get_by_label("Alice’s pages").get_by_role("link", name="Films").click()
    page.get_by_role("button", name="Make only me").click()
    expect(page.get_by_role("button", name="Only me Share")).to_be_visible()
    check(page)


def test_rating_the_classics(open_page, alice):
    cast.film("Citizen Kane", 1941, afi_rank=1)
    cast.film("Casablanca", 1942, afi_rank=2)
    page = open_page(alice, viewport=PHONE)
    page.goto("/welcome/")
    page.get_by_role("group", name="Casablanca").get_by_label("4 stars").check()
    assert_accessible(page)
    page.get_by_role("button", name="Save and find friends").click()
    page.wait_for_url("**/welcome/friends/")
    assert alice.ratings.values_list("film__title", "half_stars").get() == ("Casablanca", 8)
