"""Writes to friendships and blocks."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import F, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Member
from notifications.writes import notify
from social.changes import changing_network
from social.events import LISTED
from social.models import TRUST_VALUES, Block, Friendship
from social.passed_on import draw_passed_on
from social.visibility import forget_blocked_ids

NOT_YOURSELF = gettext_lazy("You can’t list yourself as a friend.")
NO_BLOCKING_YOURSELF = gettext_lazy("You can’t block yourself.")
OFF_THE_SCALE = gettext_lazy("Trust is a whole number from 1 to 10.")


def set_trust(member: Member, friend: Member, trust: int) -> None:
    """Adds the friend, or changes the value. Only the addition is news to the friend."""
    if member == friend:
        raise ValidationError(NOT_YOURSELF, code="own_account")
    if trust not in TRUST_VALUES:
        raise ValidationError(OFF_THE_SCALE, code="off_the_scale")
    with changing_network() as changed:
        _refuse_if_gone(member, friend)
        blocks = Q(member=member, blocked=friend) | Q(member=friend, blocked=member)
        if Block.objects.filter(blocks).exists():
            raise ValidationError(_("You can’t list this member as a friend."), code="blocked")
        passed_on = _passed_on(member, friend, trust)
        friendship, is_new = Friendship.objects.update_or_create(
            member=member, friend=friend, defaults={"trust": trust, "passed_on": passed_on}
        )
        changed.append((member.pk, friend.pk))
        if is_new:
            notify(LISTED, friendship, [friend.pk])


def remove_friend(member: Member, friend: Member) -> None:
    with changing_network() as changed:
        removed, _by_model = Friendship.objects.filter(member=member, friend=friend).delete()
        if removed:
            changed.append((member.pk, friend.pk))


def block(member: Member, other: Member) -> None:
    if member == other:
        raise ValidationError(NO_BLOCKING_YOURSELF, code="own_account")
    with changing_network():
        _refuse_if_gone(member, other)
        Block.objects.get_or_create(member=member, blocked=other)
        remove_friend(member, other)
        remove_friend(other, member)
    forget_blocked_ids(member)
    forget_blocked_ids(other)


def unblock(member: Member, other: Member) -> None:
    Block.objects.filter(member=member, blocked=other).delete()
    forget_blocked_ids(member)
    forget_blocked_ids(other)


def _passed_on(member: Member, friend: Member, trust: int) -> int:
    if settings.EXACT_TRUST:
        return trust
    # Keep an earlier draw: the secret key may have changed since, as it does on a restore.
    same = member.friendships.filter(friend=friend, trust=trust).exclude(passed_on=F("trust"))
    earlier = same.values_list("passed_on", flat=True).first()
    return earlier or draw_passed_on(member.pk, friend.pk, trust)


def _refuse_if_gone(member: Member, other: Member) -> None:
    """An account may have been deleted while this write waited for the network."""
    if Member.objects.filter(pk__in=[member.pk, other.pk]).count() < 2:
        raise ValidationError(_("That account has just been deleted."), code="member_gone")
