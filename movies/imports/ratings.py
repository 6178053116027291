"""Saves the ratings of an import, and takes them back."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from movies.imports.reading.history import Kind
from movies.models import Import, ImportRow, Rating
from movies.ratings import clear_ratings, save_ratings
from movies.stars import in_words

Outcome = ImportRow.Outcome
FilmRow = tuple[int, ImportRow]  # a film's id, and a row about that film

FIELDS = ("half_stars", "only_me", "original_score", "original_scale", "imported")
CHANGED_SINCE = "You have changed it since."


def newest_of_each(rows: Iterable[FilmRow]) -> dict[int, ImportRow]:
    """The newest row of each film. Of two as new, the one further down the file."""
    in_order = sorted(rows, key=lambda pair: pair[1].dated.timestamp() if pair[1].dated else 0)
    return dict(in_order)


def is_same(row: ImportRow, current: Rating) -> bool:
    is_newer = row.dated and row.dated - current.posted_at > timedelta(days=1)
    return row.values["half_stars"] == current.half_stars and not is_newer


def file_wins(job: Import, row: ImportRow, current: Rating) -> bool:
    if job.keep == Import.Keep.NEWER:
        return row.dated is not None and row.dated > current.posted_at
    return job.keep == Import.Keep.FILE


def save(job: Import, rows: list[FilmRow]) -> None:
    newest = newest_of_each(rows)
    mine = job.member.ratings.filter(film__in=newest)
    ratings = {rating.film_id: rating for rating in mine}
    changes = {}
    for film_id, row in rows:
        current = ratings.get(film_id)
        if row is not newest[film_id]:
            row.settle(Outcome.SKIPPED, "The file has a later rating of this film.")
        elif current and is_same(row, current):
            row.settle(Outcome.UNCHANGED)
        elif current and not file_wins(job, row, current):
            row.settle(Outcome.SKIPPED, "Your rating here was kept.")
        else:
            row.settle(Outcome.IMPORTED, f"Was {in_words(current.half_stars)}." if current else "")
            row.replaced = _snapshot(current) if current else None
            changes[film_id] = rating = _rating(job, row)
            rating.film_id = film_id
            rating.only_me |= bool(current and current.only_me)
    if changes:
        save_ratings(job.member, changes.values())
        for film_id, rating_id in mine.filter(film__in=changes).values_list("film", "pk"):
            newest[film_id].saved_id = rating_id


def take_back(job: Import, rows: list[ImportRow]) -> None:
    """Puts back what each row replaced, unless the member has rated the film again."""
    ratings = job.member.ratings.in_bulk([row.saved_id for row in rows])
    restored: dict[int, Rating | None] = {}
    overtaken = {}
    for row in sorted(rows, key=lambda row: -row.pk):
        current = ratings.get(row.saved_id)
        row.settle(Outcome.UNDONE)
        if current is None:
            continue
        if _wrote(job, row, _snapshot(current)):
            previous = _from_snapshot(row.replaced, current.film_id) if row.replaced else None
            if previous and not row.values["only_me"]:  # it may have been made private since
                previous.only_me |= current.only_me
            restored[current.film_id] = previous
            ratings[row.saved_id] = previous or current
        else:
            row.settle(Outcome.KEPT, CHANGED_SINCE)
            overtaken[row.saved_id] = row
    _hand_on(job, overtaken)
    save_ratings(job.member, [rating for rating in restored.values() if rating])
    clear_ratings(job.member, [film_id for film_id, rating in restored.items() if not rating])


def _hand_on(job: Import, overtaken: dict[int | None, ImportRow]) -> None:
    """If a later import replaced our rating, undoing that one must not bring ours back."""
    later_rows = ImportRow.objects.filter(
        job__member=job.member, kind=Kind.RATING, outcome=Outcome.IMPORTED, saved_id__in=overtaken
    )
    changed = []
    for later in later_rows.exclude(job=job):
        ours = overtaken[later.saved_id]
        if later.replaced and _wrote(job, ours, later.replaced):
            later.replaced = ours.replaced
            changed.append(later)
    ImportRow.objects.bulk_update(changed, ["replaced"])


def _rating(job: Import, row: ImportRow) -> Rating:
    return Rating(imported=True, posted_at=row.dated or job.created_at, **row.values)


def _wrote(job: Import, row: ImportRow, snapshot: dict[str, Any]) -> bool:
    return bool(
        snapshot["imported"]
        and snapshot["half_stars"] == row.values["half_stars"]
        and datetime.fromisoformat(snapshot["posted_at"]) == (row.dated or job.created_at)
    )


def _snapshot(rating: Rating) -> dict[str, Any]:
    values = {name: getattr(rating, name) for name in FIELDS}
    return values | {"posted_at": rating.posted_at.isoformat()}


def _from_snapshot(snapshot: dict[str, Any], film_id: int) -> Rating:
    rating = Rating(film_id=film_id, **snapshot)
    rating.posted_at = datetime.fromisoformat(snapshot["posted_at"])
    return rating
