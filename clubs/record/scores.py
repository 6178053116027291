"""A guest's score is the stars on their own viewing of the night's film, on the night's date.

Nothing else is stored. So a score can be changed, hidden or deleted in the diary, and a viewing
that was logged there or imported is never asked for twice.
"""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Member
from clubs.models import Guest, Night
from clubs.permissions import require_organiser
from movies.diary import today_for
from movies.models import Viewing
from social.visibility import can_see

T = TypeVar("T")


def shared_scores(viewer: Member, nights: Collection[Night]) -> dict[int, dict[Member, int]]:
    """Half stars, by night id and member. Only-me viewings are left out, the viewer's own too."""
    found = _scores(nights, Guest.objects.filter(can_see(viewer, "member__")))
    return {night.pk: found[night.pk] for night in nights}


def own_viewings(member: Member, nights: Collection[Night]) -> dict[int, Viewing]:
    """The member's viewing at each night that they have logged, by night id."""
    of_film = defaultdict(list)
    viewings = member.viewings.filter(film__in={night.film_id for night in nights})
    for viewing in viewings.order_by("pk"):
        of_film[viewing.film_id].append(viewing)
    found = {}
    for night in nights:
        # The last of a date wins, so these are the ones that others would see, if there are any.
        logged = sorted(of_film[night.film_id or 0], key=_shows_stars)
        if closest := _closest(night, member, {each.watched_on: each for each in logged}):
            found[night.pk] = closest
    return found


def diary_date(member: Member, night: Night) -> datetime.date | None:
    """Far to the west of the night, its date may not have come yet."""
    return night.date and min(night.date, today_for(member))


def scored_by(night: Night) -> set[int]:
    """Everyone who has scored it, only me or not. It is for reminders, and is never shown."""
    found = _scores([night], Guest.objects.all(), Viewing.objects.all())
    return {member.pk for member in found[night.pk]}


def refuse_if_scored(night: Night) -> None:
    if night.is_watched and _scores([night], Guest.objects.all())[night.pk]:
        raise ValidationError(
            _("Guests have scored this night, so its film and date can no longer change."),
            code="night_scored",
        )


def guard_record(actor: Member, night: Night, member: Member | None = None) -> None:
    """Only an organiser takes a score out of a club's record: anyone's, or this member's."""
    guests = Guest.objects.filter(member=member) if member else Guest.objects.all()
    if night.club_id and night.is_watched and _scores([night], guests)[night.pk]:
        require_organiser(actor, night.club_id)


def _shows_stars(viewing: Viewing) -> tuple[bool, bool]:
    return viewing.half_stars is not None, not viewing.only_me


def _scores(
    nights: Collection[Night], guests: QuerySet[Guest], viewings: QuerySet[Any] | None = None
) -> defaultdict[int, dict[Member, int]]:
    by_id = {night.pk: night for night in nights}
    present = guests.filter(night__in=by_id).exclude(state=Guest.State.REMOVED)
    places = list(present.values_list("night", "member"))
    members = Member.objects.in_bulk({member_id for _night_id, member_id in places})
    stars = _stars(Viewing.objects.shared() if viewings is None else viewings, members, nights)
    found: defaultdict[int, dict[Member, int]] = defaultdict(dict)
    for night_id, member_id in places:
        night, member = by_id[night_id], members.get(member_id)
        logged = stars.get((member_id, night.film_id))
        if member and logged and (half_stars := _closest(night, member, logged)):
            found[night_id][member] = half_stars
    return found


def _stars(
    viewings: QuerySet[Any], member_ids: Iterable[int], nights: Collection[Night]
) -> dict[tuple[int, int | None], dict[datetime.date | None, int]]:
    """By member and film, then by date."""
    rated = viewings.filter(
        member__in=list(member_ids),
        film__in={night.film_id for night in nights},
        half_stars__isnull=False,
    )
    stars: dict[tuple[int, int | None], dict[datetime.date | None, int]] = {}
    rows = rated.order_by("pk").values_list("member", "film", "watched_on", "half_stars")
    for member_id, film_id, date, half_stars in rows:
        stars.setdefault((member_id, film_id), {})[date] = half_stars
    return stars


def _closest(night: Night, member: Member, by_date: dict[datetime.date | None, T]) -> T | None:
    """The morning after counts too, and so does the date that it was where the member lives."""
    if night.date in by_date or night.date is None or night.starts_at is None:
        return by_date.get(night.date)
    at_home = night.starts_at.astimezone(ZoneInfo(member.time_zone)).date()
    return by_date.get(night.date + datetime.timedelta(days=1)) or by_date.get(at_home)
