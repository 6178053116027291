"""Whether a member has news. The news itself is read from comments, likes and friendships."""

from collections.abc import Iterable
from datetime import datetime

from django.utils import timezone

from accounts.models import Member


def notify(member_ids: Iterable[int]) -> None:
    Member.objects.filter(pk__in=member_ids).update(notified_at=timezone.now())


def mark_notifications_read(member: Member, up_to: datetime) -> None:
    Member.objects.filter(pk=member.pk).update(notifications_read_at=min(up_to, timezone.now()))
