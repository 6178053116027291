"""Takes an import's ratings back, leaving each film rated as if the import had never run.

Each row that wrote a rating holds the one that it replaced, so a rating's rows form a chain that
ends in the member's own rating, or in none.
"""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet

from movies.diary import LATEST_FIRST, adopt_stars
from movies.imports import ratings
from movies.imports.ratings import FilmRow, snapshot
from movies.imports.reading.history import Kind
from movies.imports.reasons import Reason
from movies.models import Import, ImportRow, Rating
from movies.opinions import age_order
from movies.ratings import delete_ratings, save_ratings

Outcome = ImportRow.Outcome
Snapshot = dict[str, Any]


def standing_rows(member_id: int) -> QuerySet[ImportRow]:
    """The rows of the member's imports that have not been undone."""
    standing = (Import.State.IMPORTING, Import.State.DONE)
    return ImportRow.objects.filter(job__member=member_id, job__state__in=standing)


def undo(job: Import, rows: list[ImportRow]) -> None:
    mine = job.member.ratings.in_bulk([row.saved_id for row in rows])
    for row in rows:
        current = mine.get(row.saved_id)
        if current and Reason.IN_LATER_IMPORT in row.reason:
            row.settle(Outcome.KEPT, Reason.IN_LATER_IMPORT)
        elif current and not row.replaced and current.only_me != row.values["only_me"]:
            row.settle(Outcome.KEPT, Reason.CHANGED_SINCE)
    undone = take_back(job, [row for row in rows if row.outcome == Outcome.IMPORTED])
    relied_on = _import_again(job, undone)
    for row in rows:
        if row.saved_id in relied_on:
            row.settle(Outcome.KEPT, Reason.IN_LATER_IMPORT)
    _follow_newer_viewings(job, [rating.film_id for rating in undone])


def take_back(job: Import, rows: list[ImportRow]) -> list[Rating]:
    """Puts back what each row replaced, unless it was rated again. Returns the ratings undone."""
    mine = job.member.ratings.in_bulk([row.saved_id for row in rows])
    undone: dict[int, Rating] = {}
    restored: dict[int, Rating | None] = {}
    overtaken = {}
    for row in sorted(rows, key=lambda row: -row.pk):
        current = mine.get(row.saved_id)
        row.settle(Outcome.UNDONE)
        if current is None:
            continue
        if _wrote(job, row, snapshot(current)):
            previous = _rating(row.replaced, current.film_id) if row.replaced else None
            if previous and not row.values["only_me"]:  # it may have been made private since
                previous.only_me |= current.only_me
            undone.setdefault(current.film_id, current)
            restored[current.film_id] = previous
            mine[row.saved_id] = previous or current
        else:
            row.settle(Outcome.KEPT, Reason.CHANGED_SINCE)
            overtaken[row.saved_id] = row
    _hand_on(job, overtaken)
    save_ratings(job.member, [rating for rating in restored.values() if rating])
    delete_ratings(job.member, [film_id for film_id, rating in restored.items() if not rating])
    return list(undone.values())


def join(older: Rating, newer: Rating) -> None:
    """For a merge that keeps `newer`: undoing its import must bring `older` back."""
    _, own = _chain(older)
    if chain := _chain(newer)[0]:
        first = chain[-1]
        known = [each for each in (own, first.replaced) if each]
        first.replaced = max(known, key=_age, default=None)
        first.save(update_fields=["replaced"])
    rows = standing_rows(older.member_id).filter(kind=Kind.RATING, saved_id=older.pk)
    rows.update(outcome=Outcome.SKIPPED, reason=Reason.MINE_KEPT, saved_id=newer.pk, replaced=None)


def _chain(rating: Rating) -> tuple[list[ImportRow], Snapshot | None]:
    """The rows that wrote it, the last first, and what is left once they are all undone."""
    rows = standing_rows(rating.member_id).filter(
        kind=Kind.RATING, outcome=Outcome.IMPORTED, saved_id=rating.pk
    )
    unused, chain = list(rows.select_related("job").order_by("-pk")), []
    left: Snapshot | None = snapshot(rating)
    while left and (row := next((each for each in unused if _wrote(each.job, each, left)), None)):
        unused.remove(row)
        chain.append(row)
        left = row.replaced
    return chain, left


def _hand_on(job: Import, overtaken: dict[int | None, ImportRow]) -> None:
    """If another import replaced our rating, undoing that one must not bring ours back."""
    others = ImportRow.objects.filter(
        job__member=job.member, kind=Kind.RATING, outcome=Outcome.IMPORTED, saved_id__in=overtaken
    )
    changed = []
    for later in others.exclude(job=job):
        ours = overtaken[later.saved_id]
        if later.replaced and _wrote(job, ours, later.replaced):
            was_private = later.replaced["only_me"] and not ours.values["only_me"]
            later.replaced = ours.replaced
            if later.replaced and was_private:
                later.replaced["only_me"] = True
            changed.append(later)
    ImportRow.objects.bulk_update(changed, ["replaced"])


def _import_again(job: Import, undone: Collection[Rating]) -> set[int]:
    """Gives other imports' rows, which ours had kept out, their turn.

    Returns the ids of the undone ratings that one of them had found already here.
    """
    by_film = {rating.film_id: rating for rating in undone}
    kept_out = standing_rows(job.member_id).filter(
        Q(job__gt=job.pk) | Q(saved_id__in=[rating.pk for rating in undone]),
        kind=Kind.RATING,
        outcome__in=[Outcome.UNCHANGED, Outcome.SKIPPED],
        subject__film__in=by_film,
    )
    rows_of: defaultdict[Import, list[FilmRow]] = defaultdict(list)
    already_here = []
    for row in kept_out.exclude(job=job).select_related("job", "subject").order_by("job", "pk"):
        if row.values and row.subject and (film_id := row.subject.film_id):
            row.values["only_me"] |= by_film[film_id].only_me
            rows_of[row.job].append((film_id, row))
            if row.outcome == Outcome.UNCHANGED:
                already_here.append((by_film[film_id].pk, row))
    for other, rows in rows_of.items():
        other.member = job.member
        if other.pk < job.pk and other.keep == Import.Keep.FILE:
            other.keep = Import.Keep.NEWER  # That choice was not about ratings given since.
        ratings.save(other, rows)
        ImportRow.objects.bulk_update([row for _, row in rows], ImportRow.RESULT, batch_size=200)
    return {rating_id for rating_id, row in already_here if row.outcome == Outcome.IMPORTED}


def _follow_newer_viewings(job: Import, film_ids: list[int]) -> None:
    """Stars logged since the import, which its rating had outranked, now count."""
    logged = job.member.viewings.filter(
        film__in=film_ids, imported=False, posted_at__gt=job.created_at, half_stars__isnull=False
    )
    for viewing in reversed(logged.order_by(*LATEST_FIRST)):
        adopt_stars(job.member, viewing)


def _wrote(job: Import, row: ImportRow, rating: Snapshot) -> bool:
    return bool(
        rating["imported"] != job.is_followed
        and rating["half_stars"] == row.values["half_stars"]
        and datetime.fromisoformat(rating["posted_at"]) == (row.dated or job.created_at)
    )


def _age(rating: Snapshot) -> datetime:
    return age_order(_rating(rating, film_id=0).given_at)


def _rating(values: Snapshot, film_id: int) -> Rating:
    rating = Rating(film_id=film_id, **values)
    rating.posted_at = datetime.fromisoformat(values["posted_at"])
    return rating
