"""What staff do to a member: suspending, restoring, changing a role, making a reset link."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.administration import password_reset_path, refuse_if_last_administrator, set_role
from accounts.models import Member
from clubs.membership import announce_suspension
from connect.revoking import revoke_credentials
from filmtrust.moderation.actions import record
from filmtrust.moderation.models import Action, Report
from movies.tallies import recount_in_steps
from social.changes import changing_network, edges_touching


def suspend_member(moderator: Member, member: Member) -> None:
    """Reports of what they wrote stay, so that it can still be removed."""
    with changing_network():
        _check_authority(moderator, member)
        refuse_if_last_administrator(member)
        if _set_active(member, False):
            revoke_credentials(member)
            reports = Report.objects.filter(kind=Report.Kind.MEMBER, member=member)
            record(moderator, Action.Kind.SUSPEND, member, settles=reports)


def restore_member(moderator: Member, member: Member) -> None:
    with changing_network():
        _check_authority(moderator, member)
        if _set_active(member, True):
            record(moderator, Action.Kind.RESTORE, member)


@transaction.atomic
def change_role(administrator: Member, member: Member, role: str) -> None:
    if set_role(member, role):
        record(administrator, Action.Kind.SET_ROLE, member, role=role)


@transaction.atomic
def make_reset_link(administrator: Member | None, member: Member) -> str:
    """Returns its path, and tells the member. No administrator means the command line."""
    member.lock()
    kind = Action.Kind.RESET_LINK if administrator else Action.Kind.RECOVER
    same = Action.objects.filter(moderator=administrator, kind=kind, member=member)
    if not same.filter(created_at__gt=timezone.now() - timedelta(minutes=1)).exists():
        record(administrator, kind, member)
    return password_reset_path(member)


def _check_authority(moderator: Member, member: Member) -> None:
    if member == moderator:
        raise ValidationError(_("You can’t suspend or restore yourself."), code="own_account")
    if member.is_administrator and not moderator.is_administrator:
        raise ValidationError(
            _("Only an administrator can suspend or restore an administrator."), code="not_allowed"
        )


def _set_active(member: Member, is_active: bool) -> bool:
    """Puts the member's edges and votes in, or takes them out. False if they already were."""
    with changing_network() as changed:
        if member.lock() == is_active:
            return False
        Member.objects.filter(pk=member.pk).update(is_active=is_active)
        changed.extend(edges_touching(member))
        shared = member.ratings.filter(only_me=False).order_by("film")
        recount_in_steps(list(shared.values_list("film", "film__rating_count")))
        announce_suspension(member, is_suspended=not is_active)
        return True
