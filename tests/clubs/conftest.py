import pytest

from clubs.nights.writes import accept, plan_night


@pytest.fixture
def night(alice, bob, chuck):
    """Alice hosts, Bob is coming, and Chuck has not answered."""
    night = plan_night(alice, "Friday", invited=[bob, chuck], key="a")
    accept(bob, night)
    return night
