"""When a night is. Its date and hour are what the clock says in its own time zone."""

import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.time_zones import time_zone_choices
from movies.years import FIRST_VIEWING_YEAR

LENGTH = datetime.timedelta(hours=3)
FURTHEST_AHEAD = datetime.timedelta(days=731)


class Slot(NamedTuple):
    date: datetime.date
    time: datetime.time | None = None


def span(slot: Slot, time_zone: str) -> tuple[datetime.datetime, datetime.datetime]:
    """The start and the end, in UTC. An hour that comes twice means the first."""
    start = _moment(slot, time_zone)
    if slot.time is not None:
        return start, start + LENGTH
    return start, _moment(Slot(slot.date + datetime.timedelta(days=1)), time_zone)


def check_time_zone(time_zone: str) -> None:
    if time_zone not in dict(time_zone_choices()):
        raise ValidationError(_("That is not a time zone."), code="unknown_time_zone")


def check_slot(slot: Slot, time_zone: str, *, may_be_past: bool = False) -> None:
    if slot.date.year < FIRST_VIEWING_YEAR:
        raise ValidationError(
            _("That date is too long ago. Check the year."), code="date_too_early"
        )
    if slot.date > timezone.localdate() + FURTHEST_AHEAD:
        raise ValidationError(
            _("A night can be at most two years away. Check the year."), code="date_too_late"
        )
    start, end = span(slot, time_zone)
    if slot.time is not None and start.astimezone(ZoneInfo(time_zone)).time() != slot.time:
        raise ValidationError(
            _(
                "There is no %(time)s on that date in %(zone)s, because the clocks go "
                "forward. Choose another hour."
            )
            % {"time": f"{slot.time:%H:%M}", "zone": time_zone},
            code="hour_skipped",
        )
    if end <= timezone.now() and not may_be_past:
        raise ValidationError(_("That date has passed. Choose one to come."), code="date_in_past")


def _moment(slot: Slot, time_zone: str) -> datetime.datetime:
    local = datetime.datetime.combine(slot.date, slot.time or datetime.time(), ZoneInfo(time_zone))
    return local.astimezone(datetime.UTC)
