"""Row locks, taken in this order: the member, films, the club, then its nights."""

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from clubs.models import Club, Night


def lock_club(club_id: int) -> Club:
    club = Club.objects.select_for_update(no_key=True).filter(pk=club_id).first()
    if club is None:
        raise ValidationError(_("This club has been deleted."), code="club_gone")
    return club


def lock_night(night: Night) -> None:
    """Locks its club too, since a night changes the rota. Brings `night` up to date."""
    if night.club_id:
        Club.objects.select_for_update(no_key=True).filter(pk=night.club_id).first()
    try:
        night.refresh_from_db(from_queryset=Night.objects.select_for_update(no_key=True))
    except Night.DoesNotExist:
        raise ValidationError(_("This night has been deleted."), code="night_gone") from None


def lock_nights(nights: QuerySet[Night], also: QuerySet[Club] | None = None) -> None:
    """For a write that spans clubs. It locks the nights' clubs, and any that `also` has."""
    clubs = Q(pk__in=nights.values("club")) | Q(pk__in=[] if also is None else also)
    for rows in (Club.objects.filter(clubs), Night.objects.filter(pk__in=nights)):
        list(rows.select_for_update(no_key=True).order_by("pk").values_list("pk"))
