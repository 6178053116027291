"""Writes to invitations."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.members import add_member
from accounts.models import Invitation, Member


def invite(inviter: Member, *, max_uses: int | None = 1, days: int = 7) -> Invitation:
    expires_at = timezone.now() + timedelta(days=days)
    return Invitation.objects.create(inviter=inviter, max_uses=max_uses, expires_at=expires_at)


def revoke(invitation: Invitation) -> None:
    """It expires now. The row stays, so that revoking twice does no harm."""
    Invitation.objects.filter(pk=invitation.pk).update(expires_at=timezone.now())


@transaction.atomic
def accept(invitation: Invitation, newcomer: Member) -> None:
    # The lock makes the second of two people look at the invitation as the first one left it.
    usable = Invitation.objects.usable().filter(pk=invitation.pk)
    if not usable.select_for_update(of=["self"]).first():
        raise ValidationError("This invitation has just been used up or withdrawn.")
    Invitation.objects.filter(pk=invitation.pk).update(uses=F("uses") + 1)
    newcomer.invited_by_id = invitation.inviter_id
    add_member(newcomer)
