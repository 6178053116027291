"""Takes back what an import's rows saved. Whatever has changed since, or is relied on, stays.

Callers hold the member's lock and the catalogue's, and store the rows afterwards.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, TextField, Value
from django.db.models.functions import Concat

from movies.catalogue.usage import delete_unused_films, update_visibility
from movies.imports import blanks, rating_history, watchlist
from movies.imports.rating_history import standing_rows
from movies.imports.reading.history import MARKS, Kind
from movies.imports.reasons import Reason
from movies.models import (
    Comment,
    Entry,
    FilmList,
    Import,
    ImportFilm,
    ImportRow,
    Like,
    ListItem,
    Review,
    Viewing,
)
from movies.privacy import drop_imported_switches, private_film_ids

Outcome = ImportRow.Outcome


def rows_to_undo(job: Import) -> QuerySet[ImportRow]:
    return job.rows.filter(Q(outcome=Outcome.IMPORTED) | blanks.FILLED)


def next_rows(job: Import, count: int) -> list[ImportRow]:
    """Reviews go before their viewings. The rest goes backwards, so a list goes after its films."""
    left = rows_to_undo(job).select_related("subject").order_by("-pk")
    rows = list(left.filter(kind=Kind.REVIEW)[:count])
    return [*rows, *left.exclude(kind=Kind.REVIEW)[: count - len(rows)]]


def undo_rows(job: Import, rows: list[ImportRow]) -> None:
    member, of_kind = job.member, _imported_by_kind(rows)
    marks = [row for kind in MARKS for row in of_kind[kind]]
    undo_posts(job, rows)
    _undo(job, member.marks.all(), marks, _entry_changed)
    blanks.take_back(job, rows)
    watchlist.put_back(job, [*of_kind[Kind.VIEWING], *marks])
    items = ListItem.objects.filter(film_list__member=member).select_related("film_list")
    _undo(job, items.defer("film_list__description"), of_kind[Kind.LIST_ITEM], _item_changed)
    filled = Exists(ListItem.objects.filter(film_list=OuterRef("pk")))
    _undo(job, member.filmlists.all(), of_kind[Kind.LIST], _list_changed, used_by=filled)
    rating_history.undo(job, of_kind[Kind.RATING])

    film_of = {row: row.subject.film_id for row in rows if row.subject and row.subject.film_id}
    _tidy_films(job, set(film_of.values()))
    still_private = private_film_ids(member, set(film_of.values()))
    for row in of_kind[Kind.ONLY_ME]:
        is_kept = film_of.get(row) in still_private
        row.settle(*(Outcome.KEPT, Reason.IN_USE) if is_kept else (Outcome.UNDONE,))


def undo_posts(job: Import, rows: list[ImportRow]) -> None:
    """Undoes the reviews and the viewings among the rows."""
    member, of_kind = job.member, _imported_by_kind(rows)
    reviews = member.reviews.select_for_update()
    _undo(job, reviews, of_kind[Kind.REVIEW], _review_changed, used_by=_responses())
    viewings = member.viewings.prefetch_related("tags")
    reviewed = Exists(Review.objects.filter(viewing=OuterRef("pk")))
    _undo(job, viewings, of_kind[Kind.VIEWING], _viewing_changed, used_by=reviewed)


def withdraw_rows(job: Import, rows: list[ImportRow]) -> None:
    """Takes ratings, marks and list entries off a film that their rows were mistaken for."""
    member, of_kind = job.member, _imported_by_kind(rows)
    rating_history.take_back(job, of_kind[Kind.RATING])
    blanks.take_back(job, rows)
    marks = [row for kind in MARKS for row in of_kind[kind]]
    member.marks.filter(pk__in=[row.saved_id for row in marks]).delete()
    for row in marks:
        row.settle(Outcome.UNDONE)
    watchlist.put_back(job, marks)
    items = ListItem.objects.filter(film_list__member=member)
    for row in of_kind[Kind.LIST_ITEM]:
        for item in items.filter(pk__in=[row.saved_id]):
            row.values["note"] = item.note
            item.delete()


def _tidy_films(job: Import, film_ids: set[int]) -> None:
    """Once entries have left these films, deletes those that the member's imports had added."""
    drop_imported_switches(job.member, film_ids)
    update_visibility(film_ids)
    added = ImportFilm.objects.filter(
        job__member=job.member_id, status=ImportFilm.Status.ADDED, film__in=film_ids
    )
    delete_unused_films(added.values_list("film", flat=True))


def protect_what_it_found(job: Import) -> None:
    """For a report about to be removed: no Undo may delete what it said was already here."""
    found = job.rows.filter(outcome=Outcome.UNCHANGED)
    for kind in Kind:
        ids = found.filter(kind=kind).values("saved_id")
        owners = standing_rows(job.member_id).filter(
            kind=kind, outcome=Outcome.IMPORTED, saved_id__in=ids
        )
        note = Value(f"\n{Reason.IN_LATER_IMPORT}")
        owners.update(reason=Concat("reason", note, output_field=TextField()))


def point_rows_at(member_id: int, kind: str, old_id: int, new_id: int) -> bool:
    """For an entry that a merge joins to another. False if no import had brought it."""
    rows = standing_rows(member_id).filter(kind=kind, saved_id=old_id)
    was_imported = rows.filter(outcome=Outcome.IMPORTED).exists()
    rows.update(outcome=Outcome.UNCHANGED, saved_id=new_id)
    return was_imported


def store(rows: Iterable[ImportRow]) -> None:
    """Stores the outcomes of `undo_rows`, of which there are only a few different ones."""
    ids_with = defaultdict(list)
    for row in rows:
        ids_with[row.outcome, row.reason].append(row.pk)
    for (outcome, reason), row_ids in ids_with.items():
        ImportRow.objects.filter(pk__in=row_ids).update(outcome=outcome, reason=reason)


def _imported_by_kind(rows: list[ImportRow]) -> defaultdict[str, list[ImportRow]]:
    of_kind: defaultdict[str, list[ImportRow]] = defaultdict(list)
    for row in rows:
        if row.outcome == Outcome.IMPORTED:
            of_kind[row.kind].append(row)
    return of_kind


def _undo(
    job: Import,
    entries: QuerySet[Any],
    rows: list[ImportRow],
    has_changed: Callable[[Any, ImportRow, Import], bool],
    used_by: Any = None,
) -> None:
    if not rows:
        return
    saved = entries.in_bulk([row.saved_id for row in rows])
    # Asked after any lock is held, so that a comment on its way in is seen.
    in_use = set(entries.filter(used_by, pk__in=saved).values_list("pk")) if used_by else set()
    found_again = standing_rows(job.member_id).filter(
        outcome=Outcome.UNCHANGED, kind__in={row.kind for row in rows}, saved_id__in=saved
    )
    heirs = {row.saved_id: row for row in found_again.exclude(job=job).order_by("-pk")}
    handed_over, unwanted = [], []
    for row in rows:
        entry = saved.get(row.saved_id)
        if entry and has_changed(entry, row, job):
            row.settle(Outcome.KEPT, Reason.CHANGED_SINCE)
        elif entry and Reason.IN_LATER_IMPORT in row.reason:
            row.settle(Outcome.KEPT, Reason.IN_LATER_IMPORT)
        elif heir := heirs.get(row.saved_id):
            handed_over.append(_hand_over(row, heir))
        elif (row.saved_id,) in in_use:
            row.settle(Outcome.KEPT, Reason.IN_USE)
        else:
            row.settle(Outcome.UNDONE, "" if entry else Reason.DELETED_SINCE)
            unwanted.append(row.saved_id)
    ImportRow.objects.bulk_update(handed_over, ImportRow.RESULT, batch_size=200)
    entries.filter(pk__in=unwanted).delete()


def _hand_over(row: ImportRow, heir: ImportRow) -> ImportRow:
    """The import that found the entry already here now owns it, and its Undo will delete it."""
    heir.settle(Outcome.IMPORTED, row.reason)
    heir.values |= {name: value for name, value in row.values.items() if name != "end"}
    heir.replaced = row.replaced
    row.settle(Outcome.KEPT, Reason.IN_LATER_IMPORT)
    return heir


def _responses() -> Any:
    review = {"review": OuterRef("pk")}
    return Exists(Comment.objects.filter(**review)) | Exists(Like.objects.filter(**review))


def _entry_changed(entry: Entry, row: ImportRow, job: Import) -> bool:
    return entry.imported == job.is_followed or entry.only_me != row.values["only_me"]


def _review_changed(review: Review, row: ImportRow, job: Import) -> bool:
    was = (row.values["text"], row.values["spoiler"])
    return _entry_changed(review, row, job) or (review.text, review.spoiler) != was


def _viewing_changed(viewing: Viewing, row: ImportRow, job: Import) -> bool:
    now = {
        "watched_on": viewing.watched_on and viewing.watched_on.isoformat(),
        "half_stars": viewing.half_stars,
        "rewatch": viewing.rewatch,
        "tags": sorted(tag.name for tag in viewing.tags.all()),
    }
    differs = any(row.values[name] != value for name, value in now.items())
    return differs or _entry_changed(viewing, row, job)


def _item_changed(item: ListItem, row: ImportRow, job: Import) -> bool:
    """A list that has been renamed, reordered or shared keeps its films."""
    return item.note != row.values["note"] or _edited_since(item.film_list, job)


def _list_changed(film_list: FilmList, row: ImportRow, job: Import) -> bool:
    was = (row.values["title"], row.values["description"])
    differs = (film_list.title, film_list.description) != was
    return differs or _edited_since(film_list, job) or _entry_changed(film_list, row, job)


def _edited_since(film_list: FilmList, job: Import) -> bool:
    return film_list.edited_at is not None and film_list.edited_at > job.created_at
