import pytest
from django.core.exceptions import ValidationError

from clubs.models import NightVote
from clubs.nights import writes
from clubs.nights.guests import pending_invitations
from movies.models import Film
from social.friendships import block
from tests import cast


def test_an_invitation_is_pending_until_it_is_answered(night, alice, bob, chuck):
    assert [len(pending_invitations(each)) for each in (alice, bob, chuck)] == [0, 0, 1]
    assert chuck.events.get().kind == "invited"
    writes.leave(chuck, night)
    assert not pending_invitations(chuck)


def test_a_block_withdraws_an_invitation(night, alice, chuck):
    block(chuck, alice)
    assert not pending_invitations(chuck)
    with pytest.raises(ValidationError):
        writes.accept(chuck, night)


def test_a_double_submit_does_no_harm(night, alice, bob, chuck, jaws):
    assert writes.plan_night(alice, "Friday", invited=[bob, chuck], key="a") == night
    for _ in range(2):
        writes.accept(bob, night)
        writes.vote(bob, night, jaws)
    assert (night.guests.count(), NightVote.objects.count()) == (3, 1)


def test_only_those_coming_vote_and_only_until_it_is_settled(night, bob, chuck, jaws):
    with pytest.raises(ValidationError, match="coming"):
        writes.vote(chuck, night, jaws)
    writes.settle(night, jaws)
    with pytest.raises(ValidationError, match="closed"):
        writes.vote(bob, night, jaws)


def test_a_removed_guest_stays_out_until_invited_again(night, bob, jaws):
    writes.vote(bob, night, jaws)
    writes.remove_guest(night, bob)
    writes.leave(bob, night)
    assert not NightVote.objects.exists()
    with pytest.raises(ValidationError):
        writes.accept(bob, night)
    writes.invite(night, [bob])
    assert pending_invitations(bob).get().night == night


def test_guests_and_votes_have_limits(night, bob, chuck, admin, jaws):
    writes.invite(night, [cast.member(f"m{n}") for n in range(writes.MAX_GUESTS - 3)])
    writes.accept(chuck, night)
    with pytest.raises(ValidationError, match="room"):
        writes.accept(admin, night)
    for number in range(writes.MAX_VOTES):
        writes.vote(bob, night, cast.film(f"Film {number}"))
    with pytest.raises(ValidationError, match="votes"):
        writes.vote(bob, night, jaws)


def test_a_film_that_has_just_gone_cannot_be_settled_on(night, jaws):
    Film.objects.filter(pk=jaws.pk).delete()
    with pytest.raises(ValidationError, match="merged"):
        writes.settle(night, jaws)
