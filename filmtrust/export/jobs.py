"""A small export is built in the request. A job builds a larger one, which is kept for a day."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count, QuerySet, Sum
from django.db.models.functions import Length
from django.utils import timezone
from django_tasks import task

from accounts.models import Member
from common.limits import EXPORTS
from common.queues import SLOW
from filmtrust.export.archive import export_bytes
from filmtrust.export.models import Export
from movies.models import Comment, Like, ListItem

# Either takes about a second.
ROWS_IN_A_REQUEST = 10_000
CHARACTERS_IN_A_REQUEST = 500_000
KEPT_FOR = timedelta(days=1)


def is_small(member: Member) -> bool:
    plain = (member.ratings, member.viewings, member.marks, Like.objects.filter(member=member))
    rows, characters = sum(entries.count() for entries in plain), 0
    written: tuple[tuple[QuerySet[Any], str], ...] = (
        (member.reviews.all(), "text"),
        (member.filmlists.all(), "description"),
        (ListItem.objects.filter(film_list__member=member), "note"),
        (Comment.objects.filter(member=member), "text"),
    )
    for entries, text in written:
        size = entries.aggregate(rows=Count("pk"), characters=Sum(Length(text), default=0))
        rows, characters = rows + size["rows"], characters + size["characters"]
    return rows <= ROWS_IN_A_REQUEST and characters <= CHARACTERS_IN_A_REQUEST


def kept_exports(member: Member) -> QuerySet[Export]:
    """The member's one export, if it is still on offer."""
    return Export.objects.filter(member=member, requested_at__gte=timezone.now() - KEPT_FOR)


@transaction.atomic
def request_export(member: Member) -> None:
    """Replaces the member's last export. Asking again while it is being built changes nothing."""
    EXPORTS.enforce(member)
    member.lock()
    mine = Export.objects.filter(member=member)
    building = mine.filter(state=Export.State.BUILDING).first()
    if building is None or building.is_stalled:
        mine.delete()
        build_export.enqueue(Export.objects.create(member=member).pk)


@task(queue_name=SLOW)
def build_export(export_id: int) -> None:
    wanted = Export.objects.filter(pk=export_id, state=Export.State.BUILDING)
    try:
        for export in wanted.select_related("member"):
            wanted.update(content=export_bytes(export.member), state=Export.State.READY)
    except Exception:
        wanted.update(state=Export.State.FAILED)
        raise


def discard_old_exports() -> None:
    Export.objects.filter(requested_at__lt=timezone.now() - KEPT_FOR).delete()
