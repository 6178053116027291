"""Taking a member out of the site, for a while or for good."""

from django.core.exceptions import ValidationError

from accounts.administration import refuse_if_last_administrator
from accounts.models import Member
from filmtrust.moderation.models import Report
from movies.tallies import Vote, move_votes
from social.changes import changing_network, edges_touching


def suspend_member(moderator: Member, member: Member) -> None:
    with changing_network():
        _check_authority(moderator, member)
        refuse_if_last_administrator(member)
        _set_active(member, False)
        Report.objects.filter(member=member).delete()


def restore_member(moderator: Member, member: Member) -> None:
    with changing_network():
        _check_authority(moderator, member)
        _set_active(member, True)


def delete_account(member: Member) -> None:
    """Their sessions now name nobody, so they are signed out, and left to expire."""
    with changing_network():
        refuse_if_last_administrator(member)
        _set_active(member, False)
        Member.objects.filter(pk=member.pk).delete()


def _check_authority(moderator: Member, member: Member) -> None:
    if member == moderator:
        raise ValidationError("You can’t suspend or restore yourself.", code="own_account")
    if member.is_administrator and not moderator.is_administrator:
        raise ValidationError(
            "Only an administrator can suspend or restore an administrator.", code="not_allowed"
        )


def _set_active(member: Member, is_active: bool) -> None:
    """Puts the member's edges and votes into the network and the tallies, or takes them out."""
    with changing_network() as changed:
        if member.lock() == is_active:
            return
        Member.objects.filter(pk=member.pk).update(is_active=is_active)
        changed.extend(edges_touching(member))
        shared = member.ratings.filter(only_me=False)
        votes: list[Vote] = list(shared.values_list("film", "half_stars"))
        move_votes(added=votes if is_active else (), removed=() if is_active else votes)
