"""Template filters for dates."""

import datetime

from django import template
from django.utils.formats import date_format

from common.languages import cached_per_language

register = template.Library()


@register.filter(expects_localtime=True)
def day(value: datetime.date | None, format_name: str = "SHORT_DATE_FORMAT") -> str:
    """Like `date`, for the rows of a list: a day is worded once. The format must have no time."""
    if isinstance(value, datetime.datetime):
        value = value.date()
    return _date_format(value, format_name) if value else ""


@cached_per_language
def _date_format(value: datetime.date, format_name: str) -> str:
    return date_format(value, format_name)
