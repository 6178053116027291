"""What "Plan the next one" fills in."""

import datetime
from collections.abc import Sequence
from itertools import pairwise
from typing import Any
from zoneinfo import ZoneInfo

from django.utils import timezone

from accounts.models import Member
from clubs.models import Club, Night
from clubs.nights.times import FURTHEST_AHEAD
from clubs.rota import next_picker

WEEK = datetime.timedelta(weeks=1)
NIGHTS_CONSULTED = 5


def next_in_club(viewer: Member, club: Club) -> dict[str, Any]:
    nights = Night.objects.visible_to(viewer).filter(club=club, date__isnull=False)
    recent = list(nights.select_related("host").order_by("-date", "-pk")[:NIGHTS_CONSULTED])
    picker = next_picker(viewer, club)
    planned = [night for night in recent if not night.is_imported]
    details = like(planned[0]) if planned else {"time_zone": viewer.time_zone}
    dates = sorted({night.date for night in recent if night.date})
    return details | {
        "date": next_date(dates, details["time_zone"]),
        "picker": picker and picker.username,
    }


def like(night: Night) -> dict[str, Any]:
    """The hour is the clock's, so it stays the same across a clock change."""
    same = ("title", "time", "time_zone", "place", "allows_rewatches")
    date = next_date([night.date] if night.date else [], night.time_zone)
    return {name: getattr(night, name) for name in same} | {"date": date, "note": night.shown_note}


def next_date(dates: Sequence[datetime.date], time_zone: str) -> datetime.date | None:
    """Keeps to the usual gap between `dates`, which ascend: some weeks, or a month."""
    if not dates or dates[-1] > timezone.localdate() + FURTHEST_AHEAD:
        return None
    gaps = sorted(round((b - a) / WEEK) for a, b in pairwise(dates))
    weeks = max(1, gaps[(len(gaps) - 1) // 2]) if gaps else 1
    date, today = dates[-1], timezone.localdate(timezone=ZoneInfo(time_zone))
    week_of_month = min((date.day - 1) // 7, 3)
    while date <= max(today - datetime.timedelta(days=1), dates[-1]):
        date = _in_next_month(date, week_of_month) if weeks in (4, 5) else date + weeks * WEEK
    return date


def _in_next_month(date: datetime.date, week_of_month: int) -> datetime.date:
    """On the same weekday, as in "the second Friday"."""
    first = (date.replace(day=1) + datetime.timedelta(days=32)).replace(day=1)
    return first + datetime.timedelta((date.weekday() - first.weekday()) % 7) + week_of_month * WEEK
