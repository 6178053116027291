from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from movies.catalogue.tmdb_terms import remove_old_tmdb_data
from movies.models import Availability
from tests.browsing import PHONE, assert_accessible
from tests.cast import film, member, signed_in


@pytest.fixture
def harbour(db):
    return film("Harbour", 2015, tmdb_id=1)


@pytest.fixture
def client(db):
    return signed_in(member("dora", time_zone="Europe/Berlin"))


def test_without_tmdb_there_is_nothing(client, harbour, services):
    assert "Where to watch" not in client.get(harbour.get_absolute_url()).text
    assert client.get(f"/films/{harbour.pk}/watch/").url == harbour.get_absolute_url()
    assert services.requests == []


def test_the_film_page_never_asks_and_one_answer_serves_a_day(client, harbour, tmdb_on):
    assert "Strom" not in client.get(harbour.get_absolute_url()).text
    assert tmdb_on.requests == []
    for address in (f"/films/{harbour.pk}/watch/",) * 2 + (harbour.get_absolute_url(),):
        page = client.get(address).text
        assert all(text in page for text in ("Strom", "Germany", "JustWatch", "watch?v=real"))
        assert "Telly" not in page
    assert len(tmdb_on.requests) == 1


def test_old_offers_stand_in_while_tmdb_fails_and_go_with_the_key(
    client, harbour, tmdb_on, settings
):
    client.get(f"/films/{harbour.pk}/watch/")
    Availability.objects.update(fetched_at=timezone.now() - timedelta(days=2))
    tmdb_on.faults.append((500, "", {}))
    remove_old_tmdb_data()
    assert "Strom" in client.get(f"/films/{harbour.pk}/watch/").text
    assert len(tmdb_on.requests) == 2
    settings.TMDB_TOKEN = ""
    remove_old_tmdb_data()
    assert not Availability.objects.exists()


def test_a_failure_is_explained_and_an_unknown_country_refused(client, harbour, tmdb_on):
    tmdb_on.faults.append((500, "", {}))
    assert "TMDB answered with error 500" in client.get(f"/films/{harbour.pk}/watch/").text
    assert client.post(f"/films/{harbour.pk}/watch/", {"country": "XX"}).status_code == 400


@pytest.mark.parametrize("javascript", [True, False])
def test_a_member_chooses_their_country(open_page, alice, harbour, tmdb_on, javascript):
    page = open_page(alice, javascript=javascript, viewport=PHONE)
    page.route("https://www.themoviedb.org/**", lambda route: route.fulfill(body=""))
    page.goto(harbour.get_absolute_url())
    page.get_by_role("link", name="Choose your country" if javascript else "Look for the").click()
    page.get_by_label("Your country", exact=True).select_option(label="United Kingdom")
    if javascript:
        assert_accessible(page)
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#watch")).to_contain_text("Telly")
    assert page.url.endswith(f"{harbour.get_absolute_url()}#watch")
