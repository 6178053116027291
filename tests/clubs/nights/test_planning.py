from datetime import date, time

import pytest

from accounts.models import Member
from clubs.agenda import next_nights, waiting_for
from clubs.models import DateVote, Night
from clubs.nights import planning
from clubs.nights.answers import answer
from clubs.nights.planning import edit_night, plan_night
from clubs.nights.reminders import send_reminders
from clubs.nights.repeating import next_date, next_in_club
from clubs.nights.scoring import score_night
from clubs.nights.times import Slot
from clubs.nights.voting import settle, vote_for_date
from clubs.rota import next_picker
from filmtrust.moderation.deletion import delete_account
from tests import cast
from tests.clubs.conftest import FRIDAY
from tests.clubs.helpers import news, refusal

LONDON = "Europe/London"


@pytest.mark.parametrize(
    ("slot", "code"),
    [
        (Slot(date(1, 1, 1)), "date_too_early"),
        (Slot(date(9999, 12, 31)), "date_too_late"),
        (Slot(date(2031, 3, 16)), "date_in_past"),
        (Slot(date(2031, 3, 30), time(1, 30)), "hour_skipped"),
    ],
)
def test_impossible_dates_are_refused(clock, alice, slot, code):
    assert refusal(plan_night, alice, "Friday", dates=[slot], time_zone=LONDON) == code
    assert not Night.objects.exists()


def test_the_next_one_keeps_its_hour_across_a_clock_change(clock, club, alice, bob):
    slot = Slot(date(2031, 3, 28), time(19, 30))
    first = plan_night(alice, "Friday", club=club, dates=[slot], time_zone=LONDON, picker=alice)
    again = next_in_club(alice, club)
    assert (again["date"], again["picker"]) == (date(2031, 4, 4), "bob")
    slot = Slot(again["date"], again["time"])
    second = plan_night(alice, "Friday", dates=[slot], time_zone=again["time_zone"])
    assert (first.starts_at.hour, second.starts_at.hour) == (19, 18)


@pytest.mark.parametrize(
    ("dates", "expected"),
    [
        (["2031-03-14"], "2031-03-21"),
        (["2031-01-31", "2031-02-14", "2031-02-28"], "2031-03-28"),
        (["2031-01-10", "2031-02-14", "2031-03-14"], "2031-04-11"),  # The second Friday.
    ],
)
def test_the_next_date_keeps_the_clubs_rhythm(clock, dates, expected):
    assert str(next_date([*map(date.fromisoformat, dates)], "UTC")) == expected


def test_a_vote_on_dates_ends_with_one_and_its_voters_coming(clock, club, alice, bob, chuck):
    saturday, sunday = (Slot(date(2031, 3, day), time(20)) for day in (22, 23))
    night = plan_night(alice, "Soon", club=club, dates=[FRIDAY, saturday])
    option = night.date_options.last()
    assert [todo.action for todo in waiting_for(bob)] == ["vote_on_dates"]
    vote_for_date(bob, night, option.pk)
    edit_night(alice, night, "Soon", dates=[saturday, sunday])
    news(chuck)
    for _ in range(2):
        planning.choose_date(alice, night, option.pk)
    assert (night.date, night.time, night.date_options.count()) == (*saturday, 0)
    assert news(chuck) == ["night_dated"]
    assert [[todo.action for todo in waiting_for(m)] for m in (bob, chuck)] == [
        ["vote"],
        ["answer"],
    ]


def test_a_date_on_offer_keeps_its_votes_at_another_hour(clock, club, alice, bob):
    night = plan_night(alice, "Soon", club=club, dates=[FRIDAY, Slot(date(2031, 3, 22))])
    vote_for_date(bob, night, night.date_options.last().pk)
    edit_night(alice, night, "Soon", dates=[FRIDAY, Slot(date(2031, 3, 22), time(20))])
    assert DateVote.objects.values_list("option__date__day", "option__time").get() == (22, time(20))


def test_a_new_hour_or_place_is_news_and_a_new_note_is_not(friday, alice, chuck):
    answer(chuck, friday, "declined")
    news(chuck), news(alice)
    edit_night(alice, friday, "Friday", note="Bring crisps", dates=[FRIDAY])
    assert news(chuck) == []
    edit_night(alice, friday, "Friday", place="The cellar")
    edit_night(alice, friday, "Friday", dates=[FRIDAY._replace(time=time(20))])
    assert (news(chuck), news(alice)) == (["night_moved"], [])
    assert refusal(edit_night, chuck, friday, "Mine") == "not_host"


def test_a_night_called_off_stays_and_gives_its_turn_back(friday, club, alice, bob, chuck):
    assert refusal(planning.delete_night, alice, friday) == "night_has_guests"
    news(chuck)
    for _ in range(2):
        planning.call_off(alice, friday)
    assert news(chuck) == ["night_called_off"]
    assert "This night is called off." in cast.signed_in(bob).get(friday.get_absolute_url()).text
    assert next_picker(alice, club) == bob
    assert refusal(answer, bob, friday) == "night_called_off"
    news(bob)
    planning.put_back_on(alice, friday)
    assert (news(chuck), news(bob)) == (["night_back_on"], ["night_back_on", "night_your_turn"])
    assert next_picker(alice, club) == alice


def test_home_shows_a_night_called_off_until_its_date(friday, club, clock, alice, bob):
    soon, later = (
        plan_night(alice, "Later", club=club, dates=[Slot(date(2031, 4, day))]) for day in (4, 11)
    )
    assert next_nights(bob) == [friday]
    planning.call_off(alice, friday)
    assert next_nights(bob) == [friday, soon]
    assert "Called off" in cast.signed_in(bob).get("/").text
    clock("2031-03-22 09:00")
    assert next_nights(bob) == [soon]
    answer(bob, soon, "declined")
    assert next_nights(bob) == [later]


def test_the_agenda_takes_three_queries(friday, bob, django_assert_num_queries):
    next_nights(bob)  # Reads his blocks.
    with django_assert_num_queries(3):
        assert (next_nights(bob), len(waiting_for(bob))) == ([friday], 1)


def test_a_night_outlives_its_host_without_their_address(friday, club, alice, bob, chuck):
    alone = plan_night(alice, "Just me")
    news(chuck)
    delete_account(alice)
    assert list(Night.objects.all()) == [friday] != [alone]
    assert news(chuck) == ["night_host_left"]
    page = cast.signed_in(chuck).get(friday.get_absolute_url()).text
    assert "The host has left" in page
    assert "attic" not in page
    assert club.memberships.get(is_organiser=True).member == bob
    planning.take_over(chuck, friday)
    assert refusal(planning.take_over, bob, friday) == "has_host"
    assert "You are invited to" in cast.signed_in(chuck).get("/notifications/").text


def test_each_reminder_is_raised_once_and_again_if_the_night_moves(friday, clock, alice, bob, jaws):
    def heard(at):
        clock(at)
        for _ in range(2):
            send_reminders()
        return news(bob)

    settle(alice, friday, jaws)
    news(bob)
    assert heard("2031-03-20 19:29") == []
    assert heard("2031-03-20 19:30") == ["night_tomorrow"]
    assert " is tomorrow" in cast.signed_in(bob).get("/notifications/").text
    edit_night(alice, friday, "Friday", dates=[FRIDAY._replace(date=date(2031, 3, 28))])
    assert heard("2031-03-21 23:00") == ["night_moved"]
    assert heard("2031-03-27 20:00") == ["night_tomorrow"]
    assert heard("2031-03-28 22:29") == []
    score_night(alice, friday, 8)
    assert heard("2031-03-28 22:30") == ["night_time_to_score"]
    assert "night_time_to_score" not in news(alice)
    assert (next_nights(bob), [todo.action for todo in waiting_for(bob)]) == ([], ["score"])
    assert refusal(answer, bob, friday) == "night_over"


def test_the_host_is_asked_what_was_watched_if_nobody_said(friday, clock, alice, bob, jaws):
    clock("2031-03-22 09:00")
    assert ([todo.action for todo in waiting_for(alice)], waiting_for(bob)) == (["name_film"], [])
    settle(alice, friday, jaws)
    send_reminders()
    assert "night_time_to_score" in news(bob)


def test_a_no_holds_for_another_hour_but_not_for_another_date(friday, alice, chuck):
    answer(chuck, friday, "declined")
    edit_night(alice, friday, "Friday", dates=[FRIDAY._replace(time=time(21))])
    assert waiting_for(chuck) == []
    edit_night(alice, friday, "Friday", dates=[Slot(date(2031, 3, 22))])
    assert [todo.action for todo in waiting_for(chuck)] == ["answer"]


def test_a_night_that_never_took_place_gives_its_turn_back(friday, clock, club, alice, bob):
    clock("2031-03-23 12:00")
    planning.call_off(alice, friday)
    assert next_picker(alice, club) == bob


def test_news_gives_a_guest_elsewhere_their_own_hour(clock, club, alice, bob):
    Member.objects.filter(pk=bob.pk).update(time_zone="America/Los_Angeles")
    plan_night(alice, "Far", club=club, dates=[FRIDAY], time_zone="Europe/Berlin")
    bell = cast.signed_in(bob).get("/notifications/").text
    assert "Friday 21 March, 19:30 (Berlin, Fri 11:30 for you)." in bell


def test_tidying_the_past_leaves_the_rota_alone(watched, club, alice):
    june = {"dates": [Slot(date(2030, 6, 1))], "has_happened": True}
    night = plan_night(alice, "June", club=club, picker=alice, **june)
    assert next_picker(alice, club) == alice
    edit_night(alice, night, "June", picker=watched.picker)
    planning.call_off(alice, night)
    assert next_picker(alice, club) == alice
