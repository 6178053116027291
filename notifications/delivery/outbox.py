"""Storing deliveries. Call these in the transaction that makes the news."""

from collections.abc import Collection, Iterable
from datetime import timedelta

from django.db.models import Case, F, QuerySet, Value, When
from django.utils import timezone

from notifications.models import Channel, Delivery, Fault

State = Delivery.State

# News that is corrected at once, such as a wrong tap, is replaced before anyone hears of it.
GRACE = timedelta(seconds=5)
LIFETIME = timedelta(days=2)
KEPT = timedelta(days=30)


def mail_channel() -> Channel:
    return Channel.objects.get_or_create(service=Channel.Service.MAIL)[0]


def queue_mail(kind: Delivery.Kind, recipients_and_subjects: Collection[tuple[int, int]]) -> None:
    if recipients_and_subjects:
        shared = {"channel": mail_channel(), "kind": kind, "due_at": timezone.now() + GRACE}
        Delivery.objects.bulk_create(
            Delivery(recipient_id=recipient_id, subject_id=subject_id, **shared)
            for recipient_id, subject_id in recipients_and_subjects
        )


def queue_chat(kind: Delivery.Kind, subject_id: int, channel_ids: Iterable[int]) -> None:
    Delivery.objects.bulk_create(
        Delivery(channel_id=pk, kind=kind, subject_id=subject_id, due_at=timezone.now() + GRACE)
        for pk in channel_ids
    )


def fresh() -> QuerySet[Delivery]:
    """Those young enough to send. Old news stays unsent after an outage, or a restored backup."""
    return Delivery.objects.filter(created_at__gt=timezone.now() - LIFETIME)


def prune_deliveries() -> None:
    now = timezone.now()
    Delivery.objects.filter(state=State.WAITING, created_at__lte=now - LIFETIME).update(
        state=State.FAILED,
        fault=Case(When(fault="", then=Value(Fault.EXPIRED)), default=F("fault")),
    )
    Delivery.objects.filter(created_at__lt=now - KEPT).delete()
