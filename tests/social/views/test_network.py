from itertools import permutations

import pytest

from accounts.models import Member
from social.friendships import block, set_trust
from social.models import Friendship
from social.picture.choosing import MOST_AROUND, MOST_ON_SITE
from social.picture.drawing import LINES_EACH
from tests import cast

BOTH = ["/network/", "/members/alice/network/"]


def picture(viewer, path):
    return cast.signed_in(viewer).get(path).context["picture"]


@pytest.mark.parametrize("path", BOTH)
def test_the_picture_says_who_lists_whom_whatever_the_values(alice, bob, chuck, path):
    assert picture(alice, path) is None
    for member, friend in [(alice, bob), (bob, alice), (bob, chuck)]:
        set_trust(member, friend, 1)
    before = picture(alice, path)
    lists = {dot.name: dot.lists for dot in before.dots}
    assert lists == {"Alice": ["Bob"], "Bob": ["Alice", "Chuck"], "Chuck": []}
    assert [kind for kind, line in before.paths.items() if line] == ["one-way", "mutual focus"]
    set_trust(bob, chuck, 10)
    assert picture(alice, path) == before


@pytest.mark.parametrize("path", BOTH)
def test_blocked_and_suspended_members_are_not_drawn(alice, bob, chuck, path):
    set_trust(alice, bob, 5)
    for hidden in (chuck, cast.member("gone", is_active=False)):
        set_trust(bob, hidden, 5)
        set_trust(hidden, bob, 5)
    block(chuck, alice)
    assert {dot.name for dot in picture(alice, path).dots} == {"Alice", "Bob"}


@pytest.mark.parametrize(
    ("path", "most"), list(zip(BOTH, [MOST_ON_SITE, MOST_AROUND], strict=True))
)
def test_a_dense_network_is_bounded(alice, path, most):
    everyone = [alice, *Member.objects.bulk_create(Member(username=f"m{n}") for n in range(104))]
    Friendship.objects.bulk_create(
        Friendship(member=member, friend=friend, trust=5, passed_on=5)
        for member, friend in permutations(everyone, 2)
    )
    drawn = picture(alice, path)
    assert len(drawn.dots) == most
    assert drawn.is_thinned
    assert "".join(drawn.paths.values()).count("M") <= (LINES_EACH + 1) * most


def test_an_arrow_points_at_the_one_who_is_listed(alice, bob):
    set_trust(bob, alice, 5)
    response = cast.signed_in(alice).get("/members/alice/network/")
    drawn = response.context["picture"]
    (arrow,) = drawn.arrows
    nearest = min(drawn.dots, key=lambda dot: abs(dot.x - arrow.x) + abs(dot.y - arrow.y))
    assert nearest.name == "Alice"
    assert "Linked to you" in response.text
