"""Takes back what an import's rows saved. Whatever the member has changed since then stays."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from django.db.models import QuerySet

from movies.imports import ratings, watchlist
from movies.imports.reading.history import MARKS, Kind
from movies.models import FilmList, Import, ImportRow, ListItem, Review, Viewing

Outcome = ImportRow.Outcome


def take_back(job: Import, rows: Iterable[ImportRow]) -> None:
    """The caller holds the member's lock, and stores the rows afterwards."""
    of_kind: defaultdict[str, list[ImportRow]] = defaultdict(list)
    for row in rows:
        if row.outcome == Outcome.IMPORTED:
            of_kind[row.kind].append(row)
    member = job.member
    ratings.take_back(job, of_kind[Kind.RATING])
    _delete(member.reviews.select_for_update(), of_kind[Kind.REVIEW], _review_changed)
    _delete(member.viewings.prefetch_related("tags"), of_kind[Kind.VIEWING], _viewing_changed)
    marks = [row for kind in MARKS for row in of_kind[kind]]
    _delete(member.marks.all(), marks, lambda mark, _: not mark.imported)
    watchlist.put_back(job, [*of_kind[Kind.VIEWING], *marks])
    items = ListItem.objects.filter(film_list__member=member)
    _delete(items, of_kind[Kind.LIST_ITEM], lambda item, row: item.note != row.values["note"])
    _delete(member.filmlists.prefetch_related("items"), of_kind[Kind.LIST], _list_changed)


def _delete(
    entries: QuerySet[Any], rows: list[ImportRow], has_changed: Callable[[Any, ImportRow], bool]
) -> None:
    saved = entries.in_bulk([row.saved_id for row in rows])
    unwanted = []
    for row in rows:
        if row.saved_id in saved and has_changed(saved[row.saved_id], row):
            row.settle(Outcome.KEPT, ratings.CHANGED_SINCE)
        else:
            row.settle(Outcome.UNDONE)
            unwanted.append(row.saved_id)
    if unwanted:
        entries.filter(pk__in=unwanted).delete()


def _review_changed(review: Review, row: ImportRow) -> bool:
    return not review.imported or review.text != row.values["text"]


def _viewing_changed(viewing: Viewing, row: ImportRow) -> bool:
    now = {
        "watched_on": viewing.watched_on and viewing.watched_on.isoformat(),
        "half_stars": viewing.half_stars,
        "rewatch": viewing.rewatch,
        "tags": sorted(tag.name for tag in viewing.tags.all()),
    }
    return not viewing.imported or any(row.values[name] != value for name, value in now.items())


def _list_changed(film_list: FilmList, row: ImportRow) -> bool:
    was = (row.values["title"], row.values["description"])
    return bool(film_list.items.all()) or (film_list.title, film_list.description) != was


def store(rows: Iterable[ImportRow]) -> None:
    """Stores the outcomes of `take_back`, of which there are only a few different ones."""
    ids_with = defaultdict(list)
    for row in rows:
        ids_with[row.outcome, row.reason].append(row.pk)
    for (outcome, reason), row_ids in ids_with.items():
        ImportRow.objects.filter(pk__in=row_ids).update(outcome=outcome, reason=reason)
