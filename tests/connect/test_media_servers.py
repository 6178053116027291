"""The payloads have the fields of the Webhook plugin's source and of Plex's support article."""

import io
import json
import logging
import re
from datetime import UTC, date, datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from common.logs import DiscreetFormatter
from connect.media_servers.plays import rate_play
from connect.media_servers.servers import connect_server
from connect.models import MediaServer, Play
from filmtrust.moderation.deletion import delete_account
from filmtrust.moderation.members import restore_member, suspend_member
from filmtrust.moderation.merging import merge_films
from movies.diary import delete_viewing, log_viewing
from movies.marks import set_mark
from movies.models import Film, Viewing
from tests import cast
from tests.site.walking import body

PAGE = "/settings/connections/servers/"
JELLYFIN = {
    "NotificationType": "PlaybackStop", "NotificationUsername": "Ali", "ItemType": "Movie",
    "Name": "Jaws", "Year": 1975, "Provider_tmdb": "578", "Provider_imdb": "tt0073195",
    "PlayedToCompletion": True, "RunTimeTicks": 74_400_000_000,
}  # fmt: skip
FILM = {"type": "movie", "title": "Jaws", "year": 1975, "guid": "plex://movie/5d7768"}
PLEX = {
    "event": "media.scrobble", "user": True, "owner": True, "Account": {"id": 1, "title": "ali"},
    "Metadata": FILM | {"Guid": [{"id": "imdb://tt0073195"}, {"id": "tmdb://578"}]},
}  # fmt: skip


def sender(member, kind, **options):
    address = f"/webhook/{connect_server(member, kind, 'ali', **options)}"
    client = Client(enforce_csrf_checks=True)

    def send(raw=None, **changes):
        if kind == "jellyfin":
            return client.post(address, raw or json.dumps(JELLYFIN | changes), "text/plain")
        thumb = io.BytesIO(b"\xff\xd8" * 100)
        return client.post(address, {"payload": raw or json.dumps(PLEX | changes), "thumb": thumb})

    send.address = address
    return send


@pytest.mark.parametrize("kind", ["jellyfin", "plex"])
def test_a_finished_film_is_logged_once_and_stays_deleted(alice, jaws, kind):
    send = sender(alice, kind)
    assert [send().json()["code"] for _ in range(2)] == ["logged", "repeated"]
    viewing = Viewing.objects.get()
    assert (viewing.member, viewing.film, viewing.only_me) == (alice, jaws, True)
    delete_viewing(viewing)
    assert send().json()["code"] == "repeated"
    assert "How was it" not in cast.signed_in(alice).get("/").text


@pytest.mark.parametrize(
    ("kind", "changes", "code"),
    [
        ("jellyfin", {"NotificationUsername": "bob"}, "other_user"),
        ("jellyfin", {"ItemType": "Episode"}, "not_a_film"),
        ("jellyfin", {"PlayedToCompletion": False}, "unfinished"),
        ("jellyfin", {"PlayedToCompletion": "False"}, "unfinished"),
        ("jellyfin", {"NotificationType": "UserDataSaved", "Played": True}, "unfinished"),
        ("jellyfin", {"Name": "Hols", "Provider_tmdb": "", "Provider_imdb": ""}, "unknown_film"),
        ("plex", {"Account": {"id": 7, "title": "bob"}}, "other_user"),
        ("plex", {"Metadata": FILM | {"type": "episode"}}, "not_a_film"),
        ("plex", {"event": "media.stop"}, "unfinished"),
    ],
)
def test_what_is_ignored(alice, jaws, kind, changes, code):
    answer = sender(alice, kind)(**changes)
    assert (answer.status_code, answer.json()["code"]) == (200, code)
    assert (Viewing.objects.count(), Film.objects.count()) == (0, 1)
    assert answer.json()["message"] in cast.signed_in(alice).get(PAGE).text


@pytest.mark.parametrize("kind", ["jellyfin", "plex"])
def test_malformed_and_oversized_messages(alice, jaws, kind):
    send = sender(alice, kind)
    for raw in ("{", "[]", "{}", "[" * 100_000, '{"event": 1, "NotificationType": 1}'):
        assert send(raw).status_code == 400
    assert send("x" * 10_000_001).status_code == 413
    broken = Client().generic("POST", send.address, b"\xff", "multipart/form-data")
    assert broken.status_code == 400
    assert not Viewing.objects.exists()
    for name in [*JELLYFIN, "UtcTimestamp"] if kind == "jellyfin" else PLEX:
        for value in (None, [1], {"Guid": [1]}, 1e400, 10**30, "\x00\ud800", "0001-01-01T00:00+09"):
            assert send(**{name: value}).status_code in (200, 400)


def test_a_new_film_stays_private_and_old_plex_agents_are_understood(alice, bob):
    sender(alice, "plex")(Metadata=FILM | {"guid": "com.plexapp.agents.imdb://tt0073195?lang=en"})
    assert Film.objects.get().imdb_id == "tt0073195"
    assert not Film.objects.visible_to(bob).exists()
    sender(alice, "jellyfin")(Name='A \\"B\\"', Provider_tmdb="9", Provider_imdb=None)
    assert Film.objects.get(tmdb_id=9).title == 'A "B"'


def test_the_day_is_the_members_and_midnight_makes_no_second_viewing(monkeypatch, db, jaws):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2025, 3, 9, tzinfo=UTC))
    member = cast.member("dana", time_zone="America/New_York")
    send = sender(member, "jellyfin", only_me=False)
    for moment in ("02T04:50:00.1234567Z", "02T05:10:00Z", "05T20:00:00Z", "02T04:50:00Z"):
        send(UtcTimestamp=f"2025-03-{moment}")
    logged = member.viewings.order_by("pk").values_list("watched_on", "rewatch", "only_me")
    assert list(logged) == [(date(2025, 3, 1), False, False), (date(2025, 3, 5), True, False)]


@pytest.mark.parametrize("share", ["", "on"])
def test_home_asks_for_stars_which_are_shared_only_by_choice(alice, bob, jaws, share):
    sender(alice, "plex")()
    client, rate = cast.signed_in(alice), f"/plays/{Play.objects.get().pk}/rate/"
    assert rate in client.get("/").text
    assert cast.signed_in(bob).post(rate, {"stars": "1", "share": "on"}).status_code == 400
    for _ in range(2):
        client.post(rate, {"stars": "3.5", "share": share})
    for entry in (alice.viewings.get(), alice.ratings.get()):
        assert (entry.half_stars, entry.only_me) == (7, not share)
    assert rate not in client.get("/").text


@pytest.mark.parametrize("way", ["skip", "rate", "wait"])
def test_home_stops_asking(alice, jaws, way):
    sender(alice, "plex")()
    client = cast.signed_in(alice)
    {
        "skip": lambda: client.post(f"/plays/{Play.objects.get().pk}/dismiss/"),
        "rate": lambda: cast.rate(alice, jaws, 3),
        "wait": lambda: Play.objects.update(finished_at=timezone.now() - timedelta(days=15)),
    }[way]()
    assert "How was it" not in client.get("/").text


def test_the_stop_that_follows_a_finish_does_not_hide_it(alice, jaws):
    send = sender(alice, "plex")
    send()
    send(event="media.stop")
    assert "The film was logged." in cast.signed_in(alice).get(PAGE).text


def test_a_shared_viewing_does_not_tell_of_a_private_one(alice, jaws):
    cast.rate(alice, jaws, 3)
    log_viewing(alice, jaws, watched_on=date(2020, 1, 1), only_me=True)
    sender(alice, "plex", only_me=False)()
    assert not alice.viewings.shared().get().rewatch


@pytest.mark.parametrize("wanted_again", [False, True])
def test_sharing_a_play_takes_the_film_off_the_watchlist(alice, jaws, wanted_again):
    steps = [lambda: set_mark(alice, jaws, "watchlist"), sender(alice, "plex")]
    for step in reversed(steps) if wanted_again else steps:
        step()
    assert alice.marks.exists()
    rate_play(alice, Play.objects.get().pk, 6, share=True)
    assert alice.marks.exists() == wanted_again


def test_a_play_follows_a_merge(alice, jaws):
    sender(alice, "plex")()
    kept = cast.film("Der weiße Hai", 1975)
    merge_films(jaws.pk, kept.pk)
    assert Play.objects.get().film == kept


def test_the_address_is_shown_once_and_is_in_no_export_or_log(alice):
    client = cast.signed_in(alice)
    form = {"kind": "plex", "user_name": "ali", "share": "False", "key": "k"}
    client.post(PAGE, form)  # The first of two taps.
    secret = re.search(r"/webhook/(\w+)", client.post(PAGE, form).text)[1]
    assert MediaServer.objects.get() == MediaServer.find(secret)
    assert secret not in client.get(PAGE).text + body(client.post("/export/"))
    record = logging.makeLogRecord({"msg": f"Internal Server Error: /webhook/{secret}"})
    assert secret not in DiscreetFormatter().format(record)


@pytest.mark.parametrize("ending", ["revoked", "suspended", "deleted"])
def test_the_address_ends(alice, bob, admin, jaws, ending):
    send = sender(alice, "jellyfin")
    revoke = f"{PAGE}{MediaServer.objects.get().pk}/revoke/"
    cast.signed_in(bob).post(revoke)
    assert send().status_code == 200
    {
        "revoked": lambda: cast.signed_in(alice).post(revoke),
        "suspended": lambda: (suspend_member(admin, alice), restore_member(admin, alice)),
        "deleted": lambda: delete_account(alice),
    }[ending]()
    assert send().status_code == 404
