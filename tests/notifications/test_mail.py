from datetime import date, time, timedelta

import pytest
from django.db.models import F, Q
from django.test import Client
from django.utils import timezone, translation

from accounts.addresses import set_email
from accounts.models import Member
from clubs.nights.planning import call_off, edit_night, plan_night
from clubs.nights.times import Slot
from movies.conversation import add_comment
from movies.privacy import set_only_me
from movies.reviews import write_review
from notifications.choices import choices_of, choose_mail
from notifications.delivery import sending
from notifications.delivery.outbox import prune_deliveries
from notifications.mail import Sentence
from notifications.models import Channel, Delivery
from social.friendships import block
from tests import cast
from tests.notifications.services import MAIL_PASSWORD, confirm_addresses, deliver

FRIDAY = Slot(date(timezone.now().year + 1, 3, 21), time(19, 30))


@pytest.fixture(autouse=True)
def _addresses(alice, bob, admin, mail_server, settings):
    settings.SITE_URL = "https://films.example.org"
    confirm_addresses(alice, bob, admin)


@pytest.fixture
def night(alice, bob):
    return plan_night(alice, "Tom & Jérôme’s <b>", invited=[bob], dates=[FRIDAY], place="Attic")


def pass_time(**length):
    Delivery.objects.update(due_at=F("due_at") - timedelta(**length))
    Channel.objects.update(rests_until=F("rests_until") - timedelta(**length))


def failures_shown_to(admin):
    return cast.signed_in(admin).get("/admin/delivery/").text


def test_an_invitation_goes_once_over_starttls_with_a_password(night, mail_server):
    deliver()
    deliver()
    [mail] = mail_server.take()
    assert mail["To"] == "bob@example.org"
    assert "[FilmTrust] Alice invited you to Tom & Jérôme’s <b>. It is on" in mail["Subject"]
    assert mail.get_content_type() == "text/plain"
    for part in ("19:30", "Where: Attic", f"https://films.example.org/nights/{night.token}/"):
        assert part in mail.get_content()


@pytest.mark.parametrize("state", ["unverified", "inherited"])
def test_only_a_confirmed_address_is_mailed(alice, bob, mail_server, state):
    Member.objects.update(email_state=state)
    plan_night(alice, "Friday", invited=[bob])
    confirm_addresses(bob)  # Nor is old news sent once it is confirmed.
    deliver()
    assert (mail_server.take(), bob.events.count()) == ([], 1)


@pytest.mark.parametrize(
    "change",
    [
        lambda alice, bob: block(bob, alice),
        lambda alice, bob: set_email(bob, "other@example.org"),
        lambda alice, bob: choose_mail(bob, {"invitations": "never"}),
        lambda alice, bob: Member.objects.filter(pk=bob.pk).update(is_active=False),
    ],
)
def test_a_mail_obeys_what_is_true_when_it_is_sent(night, alice, bob, mail_server, change):
    change(alice, bob)
    deliver()
    assert (mail_server.take(), Delivery.objects.get().state) == ([], "skipped")


def test_a_review_made_only_me_is_not_mailed_about(alice, bob, jaws, mail_server):
    review = write_review(alice, jaws, "Teeth")
    add_comment(bob, review.pk, "Yes & no")
    deliver()
    assert "review of Jaws: “Yes & no”" in mail_server.take()[0].get_content()
    add_comment(alice, review.pk, "Thanks")
    set_only_me(alice, jaws, only_me=True)
    deliver()
    assert mail_server.take() == []


def test_news_that_was_replaced_is_not_sent(night, alice, mail_server):
    deliver()
    mail_server.take()
    edit_night(alice, night, "Friday", place="Cellar")
    call_off(alice, night)
    deliver()
    [mail] = mail_server.take()
    assert "is called off" in mail["Subject"]


def test_one_click_unsubscribes_with_no_session_and_a_get_does_not(night, bob, mail_server):
    deliver()
    [mail] = mail_server.take()
    link = mail["List-Unsubscribe"].strip(" <>")
    assert f"<{link}>" in mail.raw  # Neither encoded nor broken over lines.
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    path, program = link.removeprefix("https://films.example.org"), Client(enforce_csrf_checks=True)
    assert program.get(path).status_code == 200
    assert program.post(path.replace(f"/{bob.pk}/", f"/{bob.pk - 1}/")).status_code == 404
    assert "never" not in choices_of(bob).values()
    program.post(path, {"only": "1"})
    assert [topic for topic, how in choices_of(bob).items() if how == "never"] == ["invitations"]
    assert program.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert set(choices_of(bob).values()) == {"never"}


def test_the_settings_page_saves_each_choice(bob):
    client, wanted = cast.signed_in(bob), choices_of(bob) | {"likes": "at_once", "turn": "never"}
    assert client.post("/settings/notifications/", wanted).status_code == 302
    assert choices_of(bob) == wanted
    refused = client.post("/settings/notifications/", wanted | {"digest": "at_once"})
    assert refused.status_code == 400


def test_a_wrong_password_backs_off_and_is_shown(night, admin, mail_server, settings, caplog):
    settings.EMAIL_HOST_PASSWORD, rests = "mistaken", []
    for _ in range(3):
        pass_time(hours=1)
        deliver()
        channel = Channel.objects.get()
        rests.append((channel.rests_until - channel.tried_at).seconds)
    assert rests == [60, 120, 240]
    assert "does not accept this site’s password" in failures_shown_to(admin)
    assert "is not getting through" in cast.signed_in(admin).get("/").text
    assert "bob@example.org" not in failures_shown_to(admin) + caplog.text

    settings.EMAIL_HOST_PASSWORD = MAIL_PASSWORD
    cast.signed_in(admin).post("/admin/delivery/test-mail/")
    deliver()
    assert [mail["To"] for mail in mail_server.take()] == ["ada@example.org", "bob@example.org"]


def test_an_untrusted_certificate_gets_no_mail(night, mail_server, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    deliver()
    assert (mail_server.take(), Channel.objects.get().fault) == ([], "insecure")


def test_a_server_that_hangs_is_left_alone(night, silent_server, settings):
    settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = silent_server.getsockname()[1], 0.05
    deliver()
    assert list(Delivery.objects.values_list("state", "fault", "attempts")) == [
        ("waiting", "slow", 1)
    ]


@pytest.mark.parametrize(("reply", "state"), [("550 No", "failed"), ("451 Later", "waiting")])
def test_one_refused_recipient_holds_up_nobody(alice, bob, admin, mail_server, reply, state):
    mail_server.refusals["bob@example.org"] = reply
    plan_night(alice, "Friday", invited=[bob, admin])
    deliver()
    assert [mail["To"] for mail in mail_server.take()] == ["ada@example.org"]
    assert Delivery.objects.get(recipient=bob).state == state
    assert f"Its code was {reply[:3]}" in failures_shown_to(admin)
    mail_server.refusals.clear()
    cast.signed_in(admin).post("/admin/delivery/retry/")
    pass_time(minutes=2)
    deliver()
    assert [mail["To"] for mail in mail_server.take()] == ["bob@example.org"]


def test_a_claim_is_exclusive_and_outlives_a_dead_worker(night, mail_server):
    pass_time(seconds=10)
    assert sending.claim_next(Q())  # Its worker dies here.
    deliver()
    assert mail_server.take() == []
    pass_time(minutes=3)
    deliver()
    assert len(mail_server.take()) == 1


def test_old_news_is_given_up_and_then_forgotten(night, mail_server):
    Delivery.objects.update(created_at=timezone.now() - timedelta(days=3))
    deliver()
    prune_deliveries()
    assert (mail_server.take(), Delivery.objects.get().fault) == ([], "expired")
    Delivery.objects.update(created_at=timezone.now() - timedelta(days=31))
    prune_deliveries()
    assert not Delivery.objects.exists()


def test_a_flood_waits(alice, bob, mail_server, monkeypatch):
    monkeypatch.setattr(sending, "MOST_PER_HOUR", 2)
    for _ in range(3):
        plan_night(alice, "Friday", invited=[bob])
    deliver()
    assert (len(mail_server.take()), Delivery.objects.filter(state="waiting").count()) == (2, 1)


@pytest.mark.parametrize(
    ("language", "quoted"),
    [("en", "“Yes”"), ("de", "„Yes“"), ("es", "«Yes»"), ("fr", "«\u00a0Yes\u00a0»")],
)
def test_quotations_have_the_marks_of_the_language(alice, bob, jaws, language, quoted):
    comment = add_comment(bob, write_review(alice, jaws, "Teeth.").pk, "Yes")
    with translation.override(language):
        sentence = Sentence.render("movies/events/commented.html", subject=comment, user=alice)
    assert quoted in sentence.text
