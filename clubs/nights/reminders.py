"""The chore that says when a night is tomorrow, and when it is time to score it."""

from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from clubs.locks import lock_nights
from clubs.models import Night
from clubs.nights.announcing import Kind, announce, audience
from clubs.record.scores import scored_by

NOTICE = timedelta(hours=24)
NOTICE_WITHOUT_AN_HOUR = timedelta(hours=12)  # Noon on the day before.
TIME_TO_SCORE = timedelta(days=14)


def send_reminders() -> None:
    _announce_once(Kind.TOMORROW, _starting_soon, audience)
    _announce_once(Kind.TIME_TO_SCORE, _just_watched, lambda n: audience(n) - scored_by(n))


def _just_watched() -> QuerySet[Night]:
    now = timezone.now()
    nights = Night.objects.watched().filter(is_imported=False)
    return nights.filter(ends_at__range=(now - TIME_TO_SCORE, now))


def _starting_soon() -> QuerySet[Night]:
    now = timezone.now()
    is_due = Q(time__isnull=False, starts_at__lte=now + NOTICE)
    is_due |= Q(starts_at__lte=now + NOTICE_WITHOUT_AN_HOUR)
    return Night.objects.going_ahead().filter(is_due, starts_at__gt=now, ends_at__gt=now)


def _announce_once(
    kind: Kind, due: Callable[[], QuerySet[Night]], recipients: Callable[[Night], set[int]]
) -> None:
    for pk in list(due().exclude(announcements__kind=kind).values_list("pk", flat=True)):
        with transaction.atomic():
            lock_nights(Night.objects.filter(pk=pk))
            night = due().filter(pk=pk).first()
            # Asked again under the lock: another machine's worker may have come first.
            if night and not night.announcements.filter(kind=kind).exists():
                announce(night, kind, recipients(night))
