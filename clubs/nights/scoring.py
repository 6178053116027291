"""The write that scores a night."""

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.models import Member
from clubs.models import Guest, Night
from clubs.permissions import require_part
from clubs.record.scores import own_viewings
from movies.diary import edit_viewing, log_viewing, today_for
from movies.models import Viewing


@transaction.atomic
def score_night(member: Member, night: Night, half_stars: int) -> Viewing:
    """Logs a viewing on the night's date, or changes the stars of the one that is there."""
    member.lock()
    night.refresh_from_db()
    require_part(member, night)
    if night.film is None or not night.is_watched:
        raise ValidationError("You can score the film once the night has begun.", code="too_soon")
    viewing = own_viewings(member, [night]).get(night.pk)
    if viewing:
        edit_viewing(
            viewing,
            half_stars=half_stars,
            watched_on=viewing.watched_on,
            rewatch=viewing.rewatch,
            tags=[tag.name for tag in viewing.tags.all()],
            only_me=viewing.only_me,
        )
    else:
        # Far to the west of the night, its date may not have come yet.
        date = night.date and min(night.date, today_for(member))
        earlier = member.viewings.shared().filter(film=night.film)
        rewatch = date is not None and earlier.filter(watched_on__lt=date).exists()
        viewing = log_viewing(
            member, night.film, watched_on=date, half_stars=half_stars, rewatch=rewatch
        )
    if not viewing.only_me:
        # Not as coming, which would still show if the viewing were later made only me.
        night.guests.get_or_create(member=member, defaults={"state": Guest.State.INVITED})
    return viewing
