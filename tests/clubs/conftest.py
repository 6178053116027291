from datetime import date, time

import pytest

from clubs.membership import start_club
from clubs.nights.answers import answer
from clubs.nights.planning import plan_night
from clubs.nights.times import Slot
from clubs.nights.voting import settle

FRIDAY = Slot(date(2031, 3, 21), time(19, 30))


@pytest.fixture
def night(alice, bob, chuck):
    """A one-off. Alice hosts, Bob is coming, and Chuck has not answered."""
    night = plan_night(alice, "Friday", invited=[bob, chuck], key="a")
    answer(bob, night)
    return night


@pytest.fixture
def club(alice, bob, chuck):
    return start_club(alice, "The Regulars", members=[bob, chuck])


@pytest.fixture
def friday(clock, club, alice, bob):
    """The club's next night. Alice hosts, and it is Bob's pick."""
    return plan_night(alice, "Friday", club=club, dates=[FRIDAY], picker=bob, place="The attic")


@pytest.fixture
def watched(friday, clock, bob, jaws):
    settle(bob, friday, jaws)
    clock("2031-03-22 09:00")
    return friday
