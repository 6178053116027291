"""Makes sending a form twice harmless (idempotency keys).

Each form that is shown has a new key. A write that adds a row locks the member, corrects the row
that `added_before` finds, and otherwise adds one and calls `remember`. No key means a new row.
"""

from datetime import timedelta
from typing import TypeVar

from django.db.models import Model, QuerySet
from django.utils import timezone

from accounts.models import Member, Submission

M = TypeVar("M", bound=Model)

KEPT_FOR = timedelta(days=30)


def added_before(member: Member, key: str, rows: QuerySet[M]) -> M | None:
    if not key:
        return None
    sent = Submission.objects.filter(member=member, key=key, model=rows.model._meta.label_lower)
    return rows.filter(pk__in=sent.values("row_id")).first()


def remember(member: Member, key: str, row: M) -> M:
    if key:
        Submission.objects.update_or_create(
            member=member, key=key, model=row._meta.label_lower, defaults={"row_id": row.pk}
        )
    return row


def forget_old_submissions() -> None:
    Submission.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
