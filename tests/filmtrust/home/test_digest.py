from datetime import date, time

import pytest

from clubs.nights.planning import plan_night
from clubs.nights.times import Slot
from filmtrust.home.digest import queue_digests
from movies.conversation import like_review
from movies.reviews import write_review
from notifications.choices import choose_mail
from notifications.models import Delivery
from social.friendships import set_trust
from tests.notifications.services import confirm_addresses, deliver


@pytest.fixture
def digests_at(clock, mail_server):
    def digests_at(moment):
        clock(moment)
        queue_digests()
        deliver()
        return [each.get_content() for each in mail_server.take() if "Your week" in each["Subject"]]

    return digests_at


def test_it_comes_once_on_the_members_own_monday_morning(alice, bob, chuck, jaws, digests_at):
    alice.time_zone = "America/New_York"
    set_trust(chuck, alice, 5)  # Before her address is confirmed, like news from before an upgrade.
    confirm_addresses(alice, chuck)
    set_trust(alice, bob, 5)
    write_review(bob, jaws, "The shark did it", spoiler=True)
    like_review(bob, write_review(alice, jaws, "Teeth").pk)
    choose_mail(chuck, {"digest": "never"})
    plan_night(bob, "Friday", invited=[alice], dates=[Slot(date(2031, 3, 28), time(20))])

    assert digests_at("2031-03-24 11:59") == []
    [digest] = digests_at("2031-03-24 12:00")
    assert digests_at("2031-03-25 12:00") == []
    for part in (
        "When: Friday 28 March, 20:00 (UTC, Fri 16:00 for you)",
        "Say whether you are coming to Friday.",
        "Bob liked your review of Jaws.",
        "Bob reviewed Jaws (1975).",
    ):
        assert part in digest
    assert "Chuck" not in digest
    assert "shark" not in digest


def test_a_quiet_week_sends_nothing(alice, digests_at):
    confirm_addresses(alice)
    assert digests_at("2031-03-24 09:00") == []
    assert Delivery.objects.get().state == "skipped"
