"""The demo's club: a year of fortnightly nights, and one to come."""

import datetime
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils import timezone

from accounts.models import Member
from clubs.membership import start_club
from clubs.models import Club, Guest, Night
from clubs.nights.answers import answer
from clubs.nights.discussion import add_message
from clubs.nights.planning import plan_night
from clubs.nights.times import Slot, span
from clubs.nights.voting import open_vote, vote
from clubs.rota import next_picker, pass_turn
from movies.models import Film

NAME = "The Lantern Film Club (invented)"
TITLE, PLACE, HOUR = "Friday at the Lantern", "The Lantern’s back room", datetime.time(19, 30)
FORTNIGHT = datetime.timedelta(weeks=2)
NIGHTS_IN_A_YEAR = 26
FRIDAY = 4


class Meeting(NamedTuple):
    date: datetime.date
    film: Film
    picker: Member
    present: Sequence[Member]


def next_friday() -> datetime.date:
    """At least two days away, so that there is time to look at the plan."""
    soonest = timezone.localdate() + datetime.timedelta(days=2)
    return soonest + datetime.timedelta(days=(FRIDAY - soonest.weekday()) % 7)


def past_dates() -> Iterator[datetime.date]:
    return (next_friday() - FORTNIGHT * ago for ago in range(NIGHTS_IN_A_YEAR, 0, -1))


def stage_club(members: list[Member], meetings: list[Meeting], films: dict[str, Film]) -> None:
    """The scores of past nights are the members' viewings, which are stored already."""
    organiser = members[0]
    club = start_club(organiser, NAME, members=members[1:])
    for meeting in meetings:
        _remember(club, organiser, meeting)
    picker = next_picker(organiser, club) or organiser
    night = plan_night(
        organiser,
        TITLE,
        club=club,
        dates=[Slot(next_friday(), HOUR)],
        place=PLACE,
        picker=picker,
        theme="Dinner is served",
        note="Bring something to eat that appears in a film.",
    )
    open_vote(picker, night)
    choices = ("Kind Hearts and Coronets (1949)", "Tampopo (1985)", "Tampopo (1985)")
    for guest, title in zip(members[1:], choices, strict=False):
        answer(guest, night)
        vote(guest, night, films[title])
    answer(members[-1], night, Guest.State.MAYBE)
    answer(members[-2], night, Guest.State.DECLINED)
    asked = add_message(members[2], night, f"@{organiser.username} is there a hob? I have a broth.")
    add_message(organiser, night, "Two rings, and one of them works.", reply_to=asked.pk)
    add_message(members[1], night, "Eight deaths, and one actor dies them all.", spoiler=True)


def _remember(club: Club, host: Member, meeting: Meeting) -> None:
    starts_at, ends_at = span(Slot(meeting.date, HOUR), "UTC")
    night = Night.objects.create(
        club=club,
        host=host,
        title=TITLE,
        place=PLACE,
        date=meeting.date,
        time=HOUR,
        starts_at=starts_at,
        ends_at=ends_at,
        picker=meeting.picker,
        has_vote=False,
        film=meeting.film,
    )
    Guest.objects.bulk_create(
        Guest(night=night, member=member, state=Guest.State.COMING) for member in meeting.present
    )
    pass_turn(club.pk, None, meeting.picker.pk)
