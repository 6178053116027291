"""Writes to invitations."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.members import add_member
from accounts.models import Invitation, Member
from accounts.submissions import added_before, remember
from common.limits import INVITATIONS

MAX_DAYS = 30


@transaction.atomic
def invite(
    inviter: Member, *, max_uses: int | None = 1, days: int = 7, key: str = ""
) -> Invitation:
    if not 1 <= days <= MAX_DAYS or (max_uses is not None and max_uses < 1):
        raise ValidationError(
            _("An invitation is for at least one person, and lasts 1 to %(most)s days.")
            % {"most": MAX_DAYS},
            code="out_of_range",
        )
    inviter.lock()
    # A link that has been used or withdrawn is never changed.
    invitation = added_before(inviter, key, Invitation.objects.usable().filter(uses=0))
    if invitation is None:
        INVITATIONS.enforce(inviter)
        invitation = Invitation(inviter=inviter)
    invitation.max_uses, invitation.expires_at = max_uses, timezone.now() + timedelta(days=days)
    invitation.save()
    return remember(inviter, key, invitation)


def revoke(invitation: Invitation) -> None:
    """It expires now. The row stays, so that revoking twice does no harm."""
    Invitation.objects.filter(pk=invitation.pk).update(expires_at=timezone.now())


@transaction.atomic
def accept(invitation: Invitation, newcomer: Member) -> None:
    # The lock makes the second of two people look at the invitation as the first one left it.
    usable = Invitation.objects.usable().filter(pk=invitation.pk)
    if not usable.select_for_update(of=["self"]).first():
        raise ValidationError(
            _("This invitation has just been used up or withdrawn."), code="invitation_closed"
        )
    Invitation.objects.filter(pk=invitation.pk).update(uses=F("uses") + 1)
    newcomer.invited_by_id = invitation.inviter_id
    add_member(newcomer)
