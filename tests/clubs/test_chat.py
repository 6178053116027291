import logging
import threading

import pytest
from django.db.models import F
from django.utils import timezone

from accounts.models import Member
from clubs.chat import connect_chat
from clubs.membership import delete_club
from clubs.nights.answers import answer, remove_guest
from clubs.nights.planning import call_off, plan_night
from clubs.nights.voting import settle
from filmtrust.server.worker import start_threads
from notifications.models import Channel, Delivery
from social.friendships import block
from tests import cast
from tests.clubs.conftest import FRIDAY
from tests.clubs.helpers import fresh, refusal
from tests.filmtrust.server import jobs
from tests.notifications.services import confirm_addresses, deliver
from tests.serving import wait_for
from tests.site.walking import body

SECRET = "sesame"
LOUD = "@everyone <@1> <!channel> **a** [b](http://c.test) :tada: &"


@pytest.fixture
def connect(club, alice, chat_server):
    alice.role = Member.Role.ADMINISTRATOR
    alice.save()

    def connect(service="discord", path=f"/hooks/{SECRET}", *token):
        return connect_chat(alice, club, service, chat_server.url + path, *token)

    return connect


def test_each_service_gets_a_members_text_as_text(connect, clock, club, bob, chat_server):
    connect("discord", "/discord?thread_id=7")
    connect("slack", "/slack")
    connect("ntfy", "/ntfy/films", "tk_1")
    night = plan_night(bob, LOUD, club=club, dates=[FRIDAY])
    deliver()
    discord, slack, ntfy = chat_server.received
    rest = " is planned for Friday 21 March, 19:30."
    link = f"http://127.0.0.1:8000/nights/{night.token}/"
    assert discord.path == "/discord?thread_id=7&wait=true"
    assert discord.body["allowed_mentions"] == {"parse": []}
    escaped = r"\@everyone \<\@1\> \<!channel\> \*\*a\*\* \[b\](http\://c.test) \:tada: &"
    assert discord.body["content"] == f"{escaped}{rest}\n{link}"
    assert not {"<", ">"} & set(slack.body["text"])
    assert (slack.body["mrkdwn"], slack.body["link_names"]) == (False, False)
    assert (ntfy.path, ntfy.headers["Authorization"]) == ("/ntfy/", "Bearer tk_1")
    assert ntfy.body == {
        "topic": "films", "title": "The Regulars", "message": LOUD + rest, "click": link
    }  # fmt: skip


def test_a_chat_hears_of_its_clubs_nights_and_of_nobody(
    connect, clock, club, alice, bob, jaws, chat_server
):
    connect("slack")
    plan_night(alice, "A one-off", invited=[bob])
    night = plan_night(alice, "Friday", club=club, dates=[FRIDAY], picker=bob)
    answer(bob, night)
    settle(bob, night, jaws)
    deliver()
    call_off(alice, night)
    deliver()
    assert [each.body["text"].partition("\n")[0] for each in chat_server.received] == [
        "Friday is planned for Friday 21 March, 19:30.",
        "The film for Friday is settled: Jaws (1975).",
        "Friday, on Friday 21 March, 19:30, is called off.",
    ]


@pytest.mark.parametrize("how", ["block", "removal"])
def test_a_night_that_a_member_cannot_open_stays_out(connect, club, bob, chuck, chat_server, how):
    connect()
    night = plan_night(bob, "Friday", club=club)
    block(chuck, bob) if how == "block" else remove_guest(bob, night, chuck)
    deliver()
    assert (chat_server.received, Delivery.objects.get().state) == ([], "skipped")


def test_only_an_administrator_in_the_club_chooses_an_address(
    club, alice, admin, chat_server, settings
):
    address = f"{chat_server.url}/hook"
    assert refusal(connect_chat, alice, club, "slack", address) == "not_administrator"
    assert refusal(connect_chat, admin, club, "slack", address) == "not_in_club"
    for member in (alice, admin):
        sent = {"service": "slack", "address": address}
        assert cast.signed_in(member).post(f"/clubs/{club.pk}/chat/", sent).status_code == 404
    settings.DEMO = True
    assert refusal(connect_chat, admin, club, "slack", address) == "demo"
    assert not Channel.objects.exists()


def test_a_mistyped_address_is_refused(connect, alice, club):
    assert refusal(connect, "slack", "") == "no_path"
    assert refusal(connect, "slack", "/a b") == "invalid"
    assert refusal(connect, "slack", "/a", "token") == "bad_token"
    assert refusal(connect, "mail") == "unknown_service"
    assert refusal(connect_chat, alice, club, "ntfy", "films") == "invalid"


@pytest.mark.parametrize(
    ("answer", "fault", "rest"),
    [
        ((429, {}, b'{"retry_after": 7.5}'), "rate_limited", 7.5),
        ((429, {"Retry-After": "30"}, b""), "rate_limited", 30),
        ((429, {"Retry-After": "soon"}, b"["), "rate_limited", 60),
        ((503, {}, b""), "error", 60),
        ((307, {"Location": "/elsewhere"}, b""), "error", 60),
    ],
)
def test_a_refusal_rests_the_chat_and_keeps_the_order(
    connect, club, bob, chat_server, answer, fault, rest
):
    channel = connect("ntfy")
    chat_server.answers.append(answer)
    for title in "AB":
        plan_night(bob, title, club=club)
    deliver()
    channel.refresh_from_db()
    assert (channel.fault, (channel.rests_until - channel.tried_at).total_seconds()) == (
        fault, rest
    )  # fmt: skip
    Channel.objects.update(rests_until=F("tried_at"))
    deliver()
    assert [each.body["message"][0] for each in chat_server.received] == ["A", "A", "B"]


def test_a_chat_that_has_gone_stops_until_a_test_works_and_its_address_stays_secret(
    connect, club, alice, chat_server, caplog
):
    caplog.set_level(logging.DEBUG, "notifications")
    channel, client = connect(), cast.signed_in(alice)
    chat_server.answers += [(404, {}, SECRET.encode())] * 2
    for title in "AB":
        plan_night(alice, title, club=club)
        Channel.objects.update(rests_until=timezone.now())
        deliver()
    assert len(chat_server.received) == 1
    page, button = f"/clubs/{club.pk}/chat/", f"/clubs/{club.pk}/chat/{channel.pk}/test/"
    failed = client.post(button, {"next": page}, follow=True).text
    assert "this address does not exist" in failed
    shown = failed + client.get("/admin/delivery/").text + body(client.post("/export/"))
    assert "failed: gone 404" in caplog.text
    assert SECRET not in shown + caplog.text
    assert "It works." in client.post(button, follow=True).text
    delete_club(fresh(alice), club)
    assert not Channel.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_chat_that_hangs_holds_up_neither_mail_nor_jobs(
    connect, club, alice, bob, silent_server, mail_server, monkeypatch, tmp_path
):
    monkeypatch.setattr("filmtrust.server.worker.CHORES", {threading.get_ident: 60})
    connect_chat(alice, club, "slack", f"http://127.0.0.1:{silent_server.getsockname()[1]}/hook")
    confirm_addresses(bob)
    plan_night(alice, "Friday", club=club)
    Delivery.objects.filter(recipient=None).update(due_at=timezone.now())
    stop = threading.Event()
    threads = start_threads(stop)
    try:
        silent_server.settimeout(30)
        with silent_server.accept()[0]:
            Delivery.objects.filter(recipient=bob).update(due_at=timezone.now())
            jobs.note.enqueue(str(tmp_path / "note"), "done")
            wait_for(lambda: mail_server.received and (tmp_path / "note").exists())
            assert Delivery.objects.get(recipient=None).attempts == 0
    finally:
        stop.set()
        for thread in threads:
            thread.join()


def test_a_chat_that_hangs_is_left_alone(connect, club, alice, silent_server, monkeypatch):
    monkeypatch.setattr("notifications.transports.chat.TIMEOUT_SECONDS", 0.05)
    connect_chat(alice, club, "slack", f"http://127.0.0.1:{silent_server.getsockname()[1]}/hook")
    plan_night(alice, "Friday", club=club)
    deliver()
    assert (Channel.objects.get().fault, Delivery.objects.get().state) == ("slow", "waiting")
