"""Template filters for nights."""

import datetime
from zoneinfo import ZoneInfo

from django import template
from django.utils import timezone
from django.utils.formats import date_format, time_format

from accounts.models import Member
from clubs.models import DateOption, Night

register = template.Library()


@register.filter
def when(slot: Night | DateOption) -> str:
    """On the night's own clock. The year is left out while it is this one."""
    if slot.date is None:
        return ""
    is_this_year = slot.date.year == timezone.now().year
    day = date_format(slot.date, "WEEKDAY_FORMAT" if is_this_year else "WEEKDAY_YEAR_FORMAT")
    return day if slot.time is None else f"{day}, {time_format(slot.time, 'H:i')}"


@register.filter
def other_clock(night: Night, reader: Member) -> bool:
    """Whether the night's hour is not what the reader's own clock will say."""
    if night.time is None or night.starts_at is None:
        return False
    return _offset(night.starts_at, night.time_zone) != _offset(night.starts_at, reader.time_zone)


@register.filter
def zone_name(time_zone: str) -> str:
    return time_zone.rpartition("/")[2].replace("_", " ")


def _offset(moment: datetime.datetime, time_zone: str) -> datetime.timedelta | None:
    return moment.astimezone(ZoneInfo(time_zone)).utcoffset()
