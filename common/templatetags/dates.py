"""Template filters for dates."""

import datetime

from django import template
from django.utils.formats import date_format

from common.languages import cached_per_language

register = template.Library()

_date_format = cached_per_language(date_format)


@register.filter(expects_localtime=True)
def day(value: datetime.date | None, format_name: str = "SHORT_DATE_FORMAT") -> str:
    """Like `date`, for the rows of a list: a day is worded once. The format must have no time."""
    if isinstance(value, datetime.datetime):
        value = value.date()
    return _date_format(value, format_name) if value else ""
