from datetime import date

from playwright.sync_api import expect

from movies.diary import log_viewing
from movies.models import Rating
from movies.reviews import write_review
from tests import cast
from tests.browsing import PHONE, assert_accessible


def test_the_switch_in_a_stale_tab_hides_the_film_and_keeps_the_newer_stars(open_page, alice, jaws):
    log_viewing(alice, jaws, watched_on=date(2020, 5, 1), half_stars=4, text="Teeth")
    write_review(alice, jaws, "Never tell", only_me=True)
    page = open_page(alice, viewport=PHONE)
    page.goto(jaws.get_absolute_url())
    cast.rate(alice, jaws, 3.5)
    switch = page.get_by_role("button", name="Only me")
    switch.click()
    expect(switch).to_have_attribute("aria-pressed", "true")
    assert Rating.objects.values_list("half_stars", "only_me").get() == (7, True)
    expect(page.get_by_text("Only you see this review")).to_have_count(2)
    expect(switch).to_be_focused()
    assert_accessible(page)
