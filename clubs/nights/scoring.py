"""The writes that score a night."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Member
from clubs.models import Guest, Night
from clubs.permissions import require_part
from clubs.record.scores import diary_date, own_viewings
from movies.diary import log_viewing, set_stars
from movies.models import Viewing
from movies.privacy import set_only_me


@transaction.atomic
def score_night(member: Member, night: Night, half_stars: int) -> Viewing:
    """Logs a viewing on the night's date, or changes the stars of the one that is there."""
    member.lock()
    night.refresh_from_db()
    require_part(member, night)
    if night.film is None or not night.is_watched:
        raise ValidationError(
            _("You can score the film once the night has begun."), code="too_soon"
        )
    viewing = own_viewings(member, [night]).get(night.pk)
    if viewing:
        set_stars(viewing, half_stars)
    else:
        date = diary_date(member, night)
        earlier = member.viewings.shared().filter(film=night.film)
        rewatch = date is not None and earlier.filter(watched_on__lt=date).exists()
        viewing = log_viewing(
            member, night.film, watched_on=date, half_stars=half_stars, rewatch=rewatch
        )
    if not viewing.only_me:
        _add_guest(member, night)
    return viewing


@transaction.atomic
def share_score(member: Member, night: Night) -> None:
    """Turns off the film's only-me switch too, which would keep the viewing hidden."""
    member.lock()
    night.refresh_from_db()
    require_part(member, night)
    viewing = own_viewings(member, [night]).get(night.pk)
    if viewing is None or not night.is_watched:
        raise ValidationError(_("Give the film your stars first."), code="no_score")
    if viewing.only_me:
        set_only_me(member, viewing.film, only_me=False)
        set_stars(viewing, viewing.half_stars, share=True)
    _add_guest(member, night)


def _add_guest(member: Member, night: Night) -> None:
    # Not as coming, which would still show if the viewing were later made only me.
    night.guests.get_or_create(member=member, defaults={"state": Guest.State.INVITED})
