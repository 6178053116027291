"""Who may do what in a club and at a night. Writes refuse by these, and pages ask them."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Member
from clubs.models import Membership, Night
from social.visibility import not_suspended


def is_organiser(member: Member, club_id: int | None) -> bool:
    """While every organiser is suspended, the longest-standing member acts as one."""
    if club_id is None:
        return False
    active = Membership.objects.filter(not_suspended("member__"), club=club_id)
    found = list(active.order_by("joined_at", "pk").values_list("member", "is_organiser"))
    organisers = [pk for pk, is_one in found if is_one] or [pk for pk, _is_one in found[:1]]
    return member.pk in organisers


def runs(member: Member, night: Night) -> bool:
    """The host runs a night, and so do its club's organisers. Its record is the club's own."""
    if member.pk != night.host_id:
        return is_organiser(member, night.club_id)
    is_on_record = night.club_id and night.is_over
    return not is_on_record or member.memberships.filter(club=night.club_id or 0).exists()


def takes_part(member: Member, night: Night) -> bool:
    return Night.objects.of(member).filter(pk=night.pk).exists()


def require_membership(member: Member, club_id: int) -> Membership:
    membership = member.memberships.filter(club=club_id).first()
    if membership is None:
        raise ValidationError(_("That is only for members of the club."), code="not_in_club")
    return membership


def require_organiser(member: Member, club_id: int) -> None:
    if not is_organiser(member, club_id):
        raise ValidationError(_("Only an organiser of the club can do that."), code="not_organiser")


def require_runs(member: Member, night: Night) -> None:
    if not runs(member, night):
        raise ValidationError(_("Only the host or an organiser can do that."), code="not_host")


def require_part(member: Member, night: Night) -> None:
    if not takes_part(member, night):
        raise ValidationError(_("That is only for the night’s guests."), code="not_a_guest")


def require_going_ahead(night: Night) -> None:
    if night.is_called_off:
        raise ValidationError(_("This night has been called off."), code="night_called_off")


def require_open(night: Night) -> None:
    require_going_ahead(night)
    if night.is_over:
        raise ValidationError(_("This night is over."), code="night_over")
