"""A member's notifications: their events, each with a subject that they may still see."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from accounts.models import Member
from common.prepared import prepared
from notifications.kinds import EventKind, event_kinds
from notifications.models import Event

# Only the newest are read, so that a busy member's pages cost no more than anyone's.
KEPT = 500
BELL_FIRST_LOOK = 10
NEWEST_FIRST = ("-created_at", "-pk")


@dataclass
class Notification:
    event: Event
    kind: EventKind[Any]
    subject: Any

    @property
    def actor(self) -> Member | None:
        return self.kind.actor(self.subject)


def has_unread(member: Member) -> bool:
    """Every page asks, and the newest few nearly always settle it."""
    rows = _first_look(member.pk)
    if _any_visible(member, rows):
        return True
    return len(rows) == BELL_FIRST_LOOK and _any_visible(
        member, list(_newest(member.pk, unread=True)[:KEPT])
    )


def visible_event_ids(member: Member, *, unread: bool = False) -> list[int]:
    """Newest first."""
    return _visible(member, list(_newest(member.pk, unread=unread)[:KEPT]))


def _newest(member_id: int, *, unread: bool) -> QuerySet[Event, tuple[int, str, int]]:
    events = Event.objects.filter(recipient=member_id).order_by(*NEWEST_FIRST)
    return (events.filter(is_read=False) if unread else events).values_list(
        "pk", "kind", "subject_id"
    )


@prepared
def _first_look(member_id: int) -> QuerySet[Event, tuple[int, str, int]]:
    return _newest(member_id, unread=True)[:BELL_FIRST_LOOK]


def _any_visible(member: Member, rows: list[tuple[int, str, int]]) -> bool:
    return any(kind.visible_ids(member, ids) for kind, ids in _by_kind(row[1:] for row in rows))


def _visible(member: Member, rows: list[tuple[int, str, int]]) -> list[int]:
    visible = {
        (kind.name, pk)
        for kind, ids in _by_kind(row[1:] for row in rows)
        for pk in kind.visible_ids(member, ids)
    }
    return [row[0] for row in rows if row[1:] in visible]


def notifications(member: Member, event_ids: Iterable[int]) -> list[Notification]:
    events = list(member.events.filter(pk__in=event_ids).order_by(*NEWEST_FIRST))
    wanted = _by_kind((event.kind, event.subject_id) for event in events)
    found = {kind.name: kind.subjects(member, ids).in_bulk() for kind, ids in wanted}
    return [
        Notification(event, event_kinds()[event.kind], found[event.kind][event.subject_id])
        for event in events
        if event.subject_id in found[event.kind]
    ]


def _by_kind(pairs: Iterable[tuple[str, int]]) -> list[tuple[EventKind[Any], set[int]]]:
    """Each kind, with the ids of its subjects."""
    ids = defaultdict(set)
    for name, subject_id in pairs:
        ids[name].add(subject_id)
    return [(event_kinds()[name], subject_ids) for name, subject_ids in ids.items()]
