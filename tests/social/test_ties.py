from django.template.loader import render_to_string

from filmtrust.moderation.members import suspend_member
from social.friendships import set_trust
from social.ties import Tie, tie_with, ties
from social.visibility import blocked_ids


def test_ties_hold_only_the_viewers_own_values(alice, bob, chuck):
    set_trust(alice, bob, 9)
    set_trust(chuck, alice, 2)
    assert ties(alice, [alice, bob, chuck]) == [Tie(alice), Tie(bob, 9), Tie(chuck, None, True)]


def test_a_profiles_actions_take_one_query(alice, bob, django_assert_num_queries):
    set_trust(alice, bob, 9)
    set_trust(bob, alice, 2)
    blocked_ids(alice)  # Read once for each request.
    with django_assert_num_queries(1):
        context = {"user": alice, "member": bob, "tie": tie_with(alice, bob)}
        html = render_to_string("social/friend_actions.html", context)
    assert "Your trust: 9" in html
    assert "Lists you" in html


def test_a_suspended_member_has_no_ties(admin, alice, bob):
    set_trust(alice, bob, 9)
    set_trust(bob, alice, 2)
    suspend_member(admin, bob)
    assert tie_with(alice, bob) == Tie(bob)
