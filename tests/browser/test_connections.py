"""Connecting a media server, and answering Home's question about a finished film."""

import json

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from connect.media_servers.plays import plays_to_rate
from connect.models import Play
from movies.diary import log_viewing
from tests import cast
from tests.browsing import PHONE, assert_accessible
from tests.connect.test_media_servers import JELLYFIN


def test_a_finished_film_is_rated_and_shared_from_home(open_page, alice, jaws):
    page = open_page(alice, viewport=PHONE)
    page.goto("/settings/connections/")
    page.get_by_role("link", name="Jellyfin and Plex").click()
    page.get_by_label("Your user name on that server").fill("Ali")
    page.get_by_role("button", name="Make the address").click()
    address = page.get_by_label("Secret address").input_value()
    assert_accessible(page)
    assert page.request.post(address, data=json.dumps(JELLYFIN)).json()["code"] == "logged"

    page.goto("/")
    assert_accessible(page)
    page.get_by_label("Share this viewing").check()
    page.get_by_role("group", name="Your stars for Jaws").get_by_role("button").last.click()
    expect(page.get_by_text("friends can see them")).to_be_visible()
    page.reload()
    expect(page.get_by_text("How was it?")).to_have_count(0)
    assert list(alice.ratings.values_list("half_stars", "only_me")) == [(8, False)]


@pytest.mark.parametrize(("button", "ratings"), [("1 star", 1), ("Skip", 0)])
def test_a_second_tap_does_not_answer_for_the_next_film(open_page, alice, button, ratings):
    for film in (cast.film("Alien"), cast.film("Heat")):
        viewing = log_viewing(alice, film)
        Play.objects.create(member=alice, film=film, viewing=viewing, finished_at=timezone.now())
    page = open_page(alice, viewport=PHONE)
    page.goto("/")
    box = page.get_by_role("main").get_by_role("button", name=button).first.bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(page.get_by_text("Saved" if ratings else "Skipped", exact=True)).to_be_visible()
        expect(page.locator("[aria-busy]")).to_have_count(0)
    assert (alice.ratings.count(), len(plays_to_rate(alice))) == (ratings, 1)
