"""The site's own club, which newcomers join. `common.hooks` calls the first three."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Member, SiteSettings
from clubs.locks import lock_club
from clubs.membership import MAX_MEMBERS, add_members, join_club, start_club
from clubs.models import Club
from clubs.permissions import require_organiser


def start_site_club(founder: Member) -> None:
    """Only where members are invited. Strangers on an open site are not one club."""
    site = SiteSettings.current()
    if not site.anyone_may_join and not Club.objects.exists():
        club = start_club(founder, str(site))
        Club.objects.filter(pk=club.pk).update(is_site_club=True)


def join_site_club(newcomer: Member) -> None:
    """A club's nights give away addresses, so someone who signed up uninvited stays outside."""
    if newcomer.invited_by_id is None and SiteSettings.current().anyone_may_join:
        return
    club = Club.objects.select_for_update(no_key=True).filter(is_site_club=True).first()
    if club and club.memberships.count() < MAX_MEMBERS:
        join_club(newcomer, club)


def rename_site_club(old_name: str, new_name: str) -> None:
    """Unless its organisers have given it a name of its own."""
    Club.objects.filter(is_site_club=True, name=old_name).update(name=new_name)


@transaction.atomic
def set_site_club(actor: Member, club: Club, *, is_site_club: bool) -> None:
    """On an invitation-only site, everyone who is already there joins it too."""
    site = SiteSettings.locked()
    actor.lock()
    was_site_club = lock_club(club.pk).is_site_club
    require_organiser(actor, club.pk)
    if not actor.is_administrator:
        raise ValidationError(_("Only an administrator can do that."), code="not_allowed")
    if is_site_club and not was_site_club:
        Club.objects.filter(is_site_club=True).update(is_site_club=False)
        if not site.anyone_may_join:
            everyone = Member.objects.filter(is_active=True).order_by("pk")[: MAX_MEMBERS + 1]
            add_members(actor, club, list(everyone))
    Club.objects.filter(pk=club.pk).update(is_site_club=is_site_club)
