"""Template filters for nights."""

import datetime
from zoneinfo import ZoneInfo

from django import template
from django.utils import timezone
from django.utils.formats import date_format, time_format
from django.utils.translation import gettext as _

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
def other_clock(slot: Night | DateOption, reader: Member | None) -> str:
    """Such as " (Berlin, Thu 11:00 for you)", if the reader's own clock will say another hour."""
    if not (reader and slot.date and slot.time is not None):
        return ""
    zone = slot.time_zone if isinstance(slot, Night) else slot.night.time_zone
    start = datetime.datetime.combine(slot.date, slot.time, ZoneInfo(zone))
    at_home = start.astimezone(ZoneInfo(reader.time_zone))
    if at_home.utcoffset() == start.utcoffset():
        return ""
    if reader.time_zone == "UTC":  # It is what a member has until they choose.
        return f" ({zone_name(zone)})"
    own_hour = _("%(time)s for you") % {"time": date_format(at_home, "D H:i")}
    return f" ({zone_name(zone)}, {own_hour})"


@register.filter
def when_for(night: Night, reader: Member | None) -> str:
    return when(night) + other_clock(night, reader)


@register.filter
def zone_name(time_zone: str) -> str:
    return time_zone.rpartition("/")[2].replace("_", " ")
