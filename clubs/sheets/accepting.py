"""A member takes a column of their club's sheet into their own diary, or turns it down."""

import datetime
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Member
from clubs.locks import lock_club
from clubs.models import Guest, SheetColumn, SheetScore
from clubs.permissions import require_membership, require_organiser
from clubs.record.scores import diary_date
from common.batching import let_others_write
from common.prepared import id_list
from movies.imports.known_films import import_known_films
from movies.imports.reading.history import Entry, Kind
from movies.imports.reasons import Reason
from movies.models import Film, Import, ImportRow

SCORES_PER_STEP = 200
NOON = datetime.time(12)


def accept_column(member: Member, column: SheetColumn) -> Import | None:
    """It is an import of the member's own, with its report and its Undo. None if no score waits."""
    _claim(member, column)
    job = None
    while column.scores.filter(accepted_in=None).exists():
        job = _accept_step(member, column, job)
        let_others_write()
    return job


def offer_scores_again(undone: Import) -> None:
    """The record keeps the scores that Undo took out of it, but none that was hidden or deleted."""
    accepted = SheetScore.objects.filter(column__member=undone.member_id, accepted_in=undone.pk)
    if accepted.exists():
        gone = undone.rows.filter(
            kind=Kind.VIEWING, outcome=ImportRow.Outcome.UNDONE, values__only_me=False
        ).exclude(reason=Reason.DELETED_SINCE)
        night_ids = id_list(map(int, gone.values_list("link", flat=True)))
        accepted.filter(night__in=night_ids).update(accepted_in=None)


@transaction.atomic
def disown_column(actor: Member, column: SheetColumn) -> None:
    """It was offered to the wrong member. It waits for its owner again."""
    _lock_for_owner_or_organiser(actor, column)
    SheetColumn.objects.filter(pk=column.pk).update(member=None)


@transaction.atomic
def delete_column(actor: Member, column: SheetColumn) -> None:
    _lock_for_owner_or_organiser(actor, column)
    SheetColumn.objects.filter(pk=column.pk).delete()


def _lock_for_owner_or_organiser(actor: Member, column: SheetColumn) -> None:
    lock_club(column.club_id)
    if not SheetColumn.objects.filter(pk=column.pk, member=actor).exists():
        require_organiser(actor, column.club_id)


@transaction.atomic
def _claim(member: Member, column: SheetColumn) -> None:
    lock_club(column.club_id)
    require_membership(member, column.club_id)
    free = SheetColumn.objects.filter(Q(member=None) | Q(member=member), pk=column.pk)
    if not free.update(member=member):
        raise ValidationError(_("That column is someone else’s."), code="column_taken")
    column.picks.update(picker=member, sheet_picker=None)


@transaction.atomic
def _accept_step(member: Member, column: SheetColumn, job: Import | None) -> Import | None:
    member.lock()
    waiting = column.scores.filter(accepted_in=None)
    waiting.filter(night__film=None).delete()
    scores = list(waiting.select_related("night__film").order_by("pk")[:SCORES_PER_STEP])
    if not scores:
        return job
    entries = [pair for score in scores for pair in _entries(member, score)]
    job = import_known_films(member, column.club.name, entries, job)
    # A score needs a place. It is not marked as coming, since the viewing may be only me.
    Guest.objects.bulk_create(
        (Guest(night=score.night, member=member, state=Guest.State.INVITED) for score in scores),
        ignore_conflicts=True,
    )
    SheetScore.objects.filter(pk__in=[score.pk for score in scores]).update(accepted_in=job.pk)
    return job


def _entries(member: Member, score: SheetScore) -> list[tuple[Film, Entry]]:
    night = score.night
    assert night.film is not None
    date = diary_date(member, night)
    when = datetime.datetime.combine(date, NOON, ZoneInfo(member.time_zone)) if date else None
    kinds = [Kind.RATING, Kind.VIEWING, *([Kind.REVIEW] if score.review else [])]
    return [
        (
            night.film,
            Entry(
                kind,
                file="",
                line=0,
                when=when,
                watched_on=date,
                half_stars=score.half_stars,
                score=score.original_score,
                scale=score.original_scale,
                text=score.review,
                link=str(night.pk),
            ),
        )
        for kind in kinds
    ]
