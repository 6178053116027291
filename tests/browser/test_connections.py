"""Connecting a media server, and answering Home's question about a finished film."""

import json

from playwright.sync_api import expect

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
    expect(page.get_by_text("How was it?")).to_have_count(0)
    assert list(alice.ratings.values_list("half_stars", "only_me")) == [(8, False)]
