"""Storing a change to a night, and telling those concerned. Call these with the night locked."""

from collections.abc import Collection, Iterable
from typing import Any

from django.utils import timezone

from accounts.models import Member
from clubs.chat import tell_chats
from clubs.events import ANNOUNCED
from clubs.models import Announcement, Guest, Night
from notifications.writes import notify

Kind = Announcement.Kind


def change(night: Night, **fields: Any) -> None:
    """Calendars read the revision, to know that their copy is out of date."""
    fields |= {"revision": night.revision + 1, "changed_at": timezone.now()}
    for name, value in fields.items():
        setattr(night, name, value)
    night.save(update_fields=list(fields))


def announce(
    night: Night, kind: Kind, recipient_ids: Iterable[int], *, guest: Guest | None = None
) -> None:
    night.announcements.filter(kind=kind, guest=guest).delete()
    announcement = night.announcements.create(kind=kind, guest=guest)
    if kind in ANNOUNCED:
        notify(ANNOUNCED[kind], announcement, recipient_ids)
    tell_chats(announcement)


def retract(night: Night, *kinds: Kind) -> None:
    """News that is no longer true leaves the bell, and is not delivered."""
    night.announcements.filter(kind__in=kinds).delete()


def audience(
    night: Night, *, but: Member | None = None, states: Collection[str] = Guest.EXPECTED
) -> set[int]:
    guests = night.guests.filter(state__in=states).exclude(member=but)
    return set(guests.values_list("member", flat=True))


def announce_turn(night: Night, actor: Member) -> None:
    """Tells the picker, unless they made themselves the picker."""
    retract(night, Kind.YOUR_TURN)
    if night.picker_id and night.is_open and not night.film_id:
        announce(night, Kind.YOUR_TURN, {night.picker_id} - {actor.pk})
