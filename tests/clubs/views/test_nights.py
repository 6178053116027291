import re
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from accounts.models import Member
from clubs.models import Night
from clubs.nights.answers import answer
from clubs.nights.discussion import add_message
from clubs.nights.planning import edit_night, plan_night
from clubs.nights.times import Slot
from clubs.nights.voting import vote
from movies.marks import set_mark
from social.friendships import block, set_trust
from tests import cast
from tests.browsing import PHONE, assert_accessible
from tests.clubs.conftest import FRIDAY


def open_as(member, night):
    return cast.signed_in(member).get(night.get_absolute_url())


def test_a_member_counts_once_they_accept_and_votes_outlast_the_picks(night, bob, chuck, jaws):
    cast.rate(chuck, jaws, 4)
    vote(bob, night, jaws)
    assert [pick.film for pick, _ in open_as(bob, night).context["picks"]] == [jaws]
    assert "picks" not in open_as(chuck, night).context
    answer(chuck, night)
    page = open_as(bob, night).context
    assert (page["picks"], page["votes"]) == ([], [(jaws, [bob])])


@pytest.mark.parametrize("cause", ["blocks Chuck", "blocks the host", "is suspended"])
def test_a_hidden_guest_leaves_no_trace(night, alice, bob, chuck, jaws, cause):
    answer(chuck, night)
    cast.rate(bob, jaws, 4)
    vote(bob, night, jaws)
    if cause == "is suspended":
        Member.objects.filter(pk=bob.pk).update(is_active=False)
    else:
        block(bob, chuck if cause == "blocks Chuck" else alice)
    response = open_as(chuck, night)
    assert "Bob" not in response.text
    assert (len(response.context["picks"]), response.context["votes"]) == (1, [])


def test_a_pasted_link_says_only_that_it_is_an_invitation_and_leads_there(client, friday):
    address, nowhere = friday.get_absolute_url(), f"/nights/{'0' * 32}/"
    page = client.get(address).text
    assert '"og:title" content="An invitation to a movie night"' in page
    assert page.replace(address, nowhere) == client.get(nowhere).text
    sign_in = re.search(r'href="([^"]*)">Sign in to open it', page)[1]
    assert client.post(sign_in, {"login": "bob", "password": cast.PASSWORD}).url == address


def test_the_link_alone_shows_the_plan_but_not_the_talk(friday, bob, admin):
    add_message(bob, friday, "Between ourselves")
    page = open_as(admin, friday).text
    assert "The attic" in page
    assert "Between ourselves" not in page
    assert "The Regulars" not in page


def test_the_hour_is_given_on_the_readers_clock_too(friday, bob):
    Member.objects.filter(pk=bob.pk).update(time_zone="America/New_York")
    assert "(UTC, Fri 15:30 for you)" in open_as(bob, friday).text


def test_a_night_is_closed_to_those_blocked_by_its_host(night, alice, bob):
    block(alice, bob)
    assert open_as(bob, night).status_code == 404
    assert "Friday" not in cast.signed_in(bob).get("/nights/").text


def test_only_the_host_runs_the_night(night, alice, bob, jaws):
    actions = [f"films/{jaws.pk}/settle/", "reopen/", "guests/chuck/remove/", "edit/", "call-off/"]
    for member in (bob, alice):
        before = list(Night.objects.values())
        for action in actions:
            cast.signed_in(member).post(night.get_absolute_url() + action, {"title": "New"})
        assert (list(Night.objects.values()) == before) == (member == bob)
        assert night.guests.filter(state="removed").exists() == (member == alice)


def test_guests_can_be_named_as_pages_show_them(alice, bob):
    dave = cast.member("d42", display_name="Dave Okáfor")
    for username in ("sam1", "sam2"):
        cast.member(username, display_name="Sam")
    client = cast.signed_in(alice)
    assert "sam1 or sam2" in client.post("/nights/new/", {"title": "Two", "names": "Sam"}).text
    client.post("/nights/new/", {"title": "Sharks", "names": "dave okafor, @bob"})
    assert {guest.member for guest in Night.objects.get().guests.all()} == {alice, bob, dave}


def test_an_old_tab_saves_only_what_was_changed_in_it(open_page, clock, club, alice, bob):
    night = plan_night(alice, "Soon", club=club, dates=[FRIDAY, Slot(date(2031, 3, 22))], note="Hi")
    page = open_page(alice, javascript=False)
    page.goto(f"{night.get_absolute_url()}edit/")
    edit_night(alice, night, "Fixed", dates=[FRIDAY], picker=bob)
    page.get_by_label("Place").fill("The attic")
    page.get_by_label("Note").fill("")
    page.get_by_label("Hour", exact=True).fill("21:00")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("dates have changed since")).to_be_visible()
    page.get_by_label("Hour", exact=True).fill("19:30")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", name="Fixed")).to_be_visible()
    stored = Night.objects.values_list("date", "picker", "place", "note").get()
    assert stored == (FRIDAY.date, bob.pk, "The attic", "")


def test_an_unknown_or_blocked_name_is_refused_and_the_form_kept(alice, bob, chuck):
    block(chuck, alice)
    typed = {"title": "Sharks", "names": "@Bob, chuck, No Body"}
    response = cast.signed_in(alice).post("/nights/new/", typed)
    assert "There is no member called chuck or No Body." in response.text
    assert 'value="Sharks"' in response.text
    assert not Night.objects.exists()


def test_queries_do_not_grow_with_the_guests(night, bob, jaws):
    def count():
        client = cast.signed_in(bob)
        with CaptureQueriesContext(connection) as queries:
            client.get(night.get_absolute_url())
        return len(queries)

    before = count()
    for number in range(5):
        guest, film = cast.member(f"m{number}"), cast.film(f"Film {number}")
        answer(guest, night)
        set_mark(guest, film, "watchlist")
        vote(guest, night, film)
    assert count() == before


@pytest.mark.parametrize("javascript", [True, False])
def test_from_planning_to_a_settled_film(open_page, alice, bob, jaws, javascript):
    def check(page):
        if javascript:  # axe is a script.
            assert_accessible(page)

    set_trust(alice, bob, 8)
    host, guest = (open_page(each, javascript=javascript, viewport=PHONE) for each in (alice, bob))
    host.goto("/nights/")
    host.get_by_role("link", name="Plan a night").click()
    host.get_by_label("Bob").check()
    check(host)
    host.get_by_role("button", name="Plan the night").click()

    guest.goto(host.get_by_label("The night’s link").input_value())
    check(guest)
    guest.get_by_role("button", name="Yes").click()
    guest.get_by_role("button", name="Yes", pressed=True).wait_for()
    guest.get_by_role("button", name="Watchlist: Jaws").click()
    guest.get_by_role("button", name="Watchlist: Jaws", pressed=True).wait_for()
    guest.get_by_role("button", name="Vote for Jaws").click()
    expect(guest.locator("#votes")).to_contain_text("1 vote")

    host.reload()
    expect(host.get_by_text("Wanted by Bob")).to_be_visible()
    check(host)
    host.get_by_role("button", name="Watch this").click()
    expect(host.get_by_role("heading", name="Jaws (1975)")).to_be_visible()
    check(host)
