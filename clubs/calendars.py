"""Nights as iCalendar files, and each member's feed of them."""

import hashlib
from collections.abc import Iterable
from datetime import timedelta
from typing import TYPE_CHECKING

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import override

from accounts.languages import language_for_mail
from accounts.models import Member, SiteSettings
from clubs.models import CalendarFeed, Night
from common.site_address import site_address
from common.text import plain_text

if TYPE_CHECKING:
    import icalendar

KEPT_IN_FEED = timedelta(days=365)
MOST_IN_FEED = 500
REFRESH_HOURS = 1


@transaction.atomic
def start_feed(member: Member) -> CalendarFeed:
    member.lock()
    return CalendarFeed.objects.get_or_create(member=member)[0]


def revoke_feed(member: Member) -> None:
    CalendarFeed.objects.filter(member=member).delete()


def feed_of(member: Member) -> bytes:
    nights = Night.objects.of(member).not_declined_by(member).select_related("film", "host")
    recent = nights.filter(date__isnull=False, ends_at__gt=timezone.now() - KEPT_IN_FEED)
    newest = recent.order_by("-ends_at", "pk")[:MOST_IN_FEED]
    # A calendar program is not signed in, so the request does not tell the member's language.
    with override(language_for_mail(member)):
        return calendar(newest, str(SiteSettings.current()))


def calendar(nights: Iterable[Night], feed_name: str = "") -> bytes:
    """A file for one night has no name: with one, some programs start a new calendar for it."""
    import icalendar  # Late, since most processes never need it.

    found = icalendar.Calendar()
    found.add("version", "2.0")
    found.add("prodid", "-//FilmTrust//Movie nights//EN")
    if feed_name:
        found.add("x-wr-calname", feed_name)
        refresh = icalendar.vDuration(timedelta(hours=REFRESH_HOURS))
        found.add("refresh-interval", refresh, {"VALUE": "DURATION"})
        found.add("x-published-ttl", f"PT{REFRESH_HOURS}H")
    for night in nights:
        found.add_component(_describe(night, icalendar.Event()))
    return bytes(found.to_ical())


def _describe(night: Night, event: "icalendar.Event") -> "icalendar.Event":
    assert night.date
    link = site_address() + night.get_absolute_url()
    title = f"{night}: {night.film}" if night.film else str(night)
    is_all_day = night.time is None
    properties = {
        "uid": f"{hashlib.sha256(night.token.encode()).hexdigest()[:32]}@filmtrust",
        "sequence": night.revision,
        "dtstamp": night.changed_at,
        "last-modified": night.changed_at,
        "dtstart": night.date if is_all_day else night.starts_at,
        "dtend": night.date + timedelta(days=1) if is_all_day else night.ends_at,
        # Some programs show a cancelled event like any other.
        "summary": _("Called off: %(night)s") % {"night": title} if night.is_called_off else title,
        "status": "CANCELLED" if night.is_called_off else "CONFIRMED",
        "location": night.place,
        "description": "\n\n".join(filter(None, [night.theme, plain_text(night.shown_note), link])),
        "url": link,
    }
    for name, value in properties.items():
        if value != "":
            event.add(name, value)
    return event
