from datetime import UTC, date, datetime

from icalendar import Calendar

from accounts.models import Member
from clubs.calendars import feed_of, start_feed
from clubs.models import CalendarFeed
from clubs.nights.answers import answer
from clubs.nights.planning import call_off, edit_night, plan_night
from clubs.nights.times import Slot
from connect.revoking import revoke_credentials
from social.friendships import block
from tests import cast
from tests.clubs.conftest import FRIDAY
from tests.clubs.helpers import fresh
from tests.site.walking import body


def events(content):
    return Calendar.from_ical(content).walk("VEVENT")


def test_a_nights_file_follows_its_changes_under_one_id(friday, alice, bob):
    client, address = cast.signed_in(bob), f"/nights/{friday.token}/night.ics"
    assert address in client.get(friday.get_absolute_url()).text
    [first] = events(client.get(address).content)
    assert first.start == datetime(2031, 3, 21, 19, 30, tzinfo=UTC)
    edit_night(alice, friday, "Friday", time_zone="Europe/Berlin")
    call_off(alice, friday)
    [last] = events(client.get(address).content)
    assert last.start == datetime(2031, 3, 21, 18, 30, tzinfo=UTC)
    assert (last["uid"], last["status"]) == (first["uid"], "CANCELLED")
    assert (last["summary"], last["sequence"]) == ("Called off: Friday", first["sequence"] + 2)


def test_text_stays_text_and_a_night_with_no_hour_takes_its_day(clock, alice):
    place = "A; B, C: " + "é" * 90
    plan_night(alice, "A", dates=[Slot(FRIDAY.date)], place=place, note="x\nEND:VEVENT")
    content = feed_of(alice)
    [event] = events(content)
    assert (event.start, event.end, event["location"]) == (FRIDAY.date, date(2031, 3, 22), place)
    assert max(map(len, content.split(b"\r\n"))) <= 75


def test_a_feed_has_only_the_nights_that_its_member_has(friday, night, alice, bob, chuck):
    def titles(member):
        return [event["summary"] for event in events(feed_of(fresh(member)))]

    plan_night(bob, "Bob alone", dates=[FRIDAY])
    assert (titles(bob), titles(chuck)) == (["Friday", "Bob alone"], ["Friday"])
    answer(bob, friday, "declined")
    block(chuck, alice)
    assert (titles(bob), titles(chuck)) == (["Bob alone"], [])
    assert cast.signed_in(chuck).get(f"/nights/{friday.token}/night.ics").status_code == 404


def test_a_feed_opens_without_signing_in_until_it_is_revoked(friday, bob, client):
    own = cast.signed_in(bob)
    for _ in range(2):
        own.post("/settings/calendar/start/")
    feed = CalendarFeed.objects.get()
    assert feed.token in own.get("/settings/calendar/").text
    assert feed.token not in body(own.post("/export/"))
    assert len(events(client.get(feed.get_absolute_url()).content)) == 1
    own.post("/settings/calendar/revoke/")
    renewed = start_feed(bob)
    assert client.get(feed.get_absolute_url()).status_code == 404
    Member.objects.filter(pk=bob.pk).update(is_active=False)
    assert client.get(renewed.get_absolute_url()).status_code == 404


def test_a_password_reset_revokes_the_feed(bob):
    start_feed(bob)
    revoke_credentials(bob)
    assert not CalendarFeed.objects.exists()
