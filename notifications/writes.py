"""Writes to events."""

from collections.abc import Collection, Iterable

from django.conf import settings
from django.db import connection
from django.db.models import Exists, OuterRef

from accounts.models import Member
from notifications.choices import frequencies
from notifications.delivery.outbox import queue_mail
from notifications.inbox import KEPT, NEWEST_FIRST
from notifications.kinds import EventKind, Subject, event_kinds
from notifications.models import Delivery, Event
from notifications.topics import Frequency


def notify(kind: EventKind[Subject], subject: Subject, recipient_ids: Iterable[int]) -> None:
    """Call it in the transaction that causes the event. It only inserts, so it cannot deadlock."""
    assert connection.in_atomic_block
    ids = list(recipient_ids)
    wanted = frequencies(kind.topic, ids) if settings.SENDS_MAIL else {}
    events = Event.objects.bulk_create(
        Event(
            kind=kind.name,
            subject_id=subject.pk,
            recipient_id=pk,
            in_digest=wanted.get(pk) == Frequency.WEEKLY,
        )
        for pk in ids
    )
    urgent = [event for event in events if wanted.get(event.recipient_id) == Frequency.AT_ONCE]
    queue_mail(Delivery.Kind.EVENT, [(event.recipient_id, event.pk) for event in urgent])


def mark_read(member: Member, event_ids: Collection[int]) -> None:
    """Takes ids rather than a time, since an earlier event may commit later."""
    member.events.filter(pk__in=event_ids).update(is_read=True)
    # Older ones are on no page, so they would keep the bell lit with nothing to read.
    too_old = member.events.order_by(*NEWEST_FIRST).values("pk")[KEPT:]
    member.events.filter(is_read=False, pk__in=too_old).update(is_read=True)


def prune_events() -> None:
    """Deletes the events whose subject has been deleted. They were already hidden."""
    for kind in event_kinds().values():
        subject = kind.model._base_manager.filter(pk=OuterRef("subject_id"))
        Event.objects.filter(~Exists(subject), kind=kind.name).delete()
