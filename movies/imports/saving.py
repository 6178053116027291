"""Saves what an import's rows give, leaving alone whatever the member already has.

Callers hold the member's lock, and store the rows afterwards.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from datetime import date, timedelta
from typing import Any, TypeVar

from django.db.models import Max, Model

from movies import lists as list_writes
from movies.diary import save_viewings
from movies.imports import blanks, ratings, watchlist
from movies.imports.feed_overlap import Overlap, find_overlap
from movies.imports.ratings import FilmRow
from movies.imports.reading.history import MARKS, Kind
from movies.imports.reasons import Reason
from movies.lists import MAX_FILMS, MAX_LISTS
from movies.marks import save_marks
from movies.models import Entry, FilmList, Import, ImportRow, ListItem, Mark, Review, Viewing
from movies.privacy import hide_films, private_film_ids, switch_on_if_unshared
from movies.reviews import save_reviews

Outcome = ImportRow.Outcome
M = TypeVar("M", bound=Model)


def save_film_rows(job: Import, rows: Iterable[FilmRow]) -> None:
    of_kind: defaultdict[str, list[FilmRow]] = defaultdict(list)
    for film_id, row in rows:
        if row.outcome == Outcome.WAITING:
            of_kind["mark" if row.kind in MARKS else row.kind].append((film_id, row))
    _save_switches(job, of_kind[Kind.ONLY_ME])
    rated = of_kind[Kind.RATING]
    overlap = find_overlap(job, [*rated, *of_kind[Kind.VIEWING], *of_kind[Kind.REVIEW]])
    ratings.save(job, [*_not_cleared_here(job, rated, overlap), *of_kind[Kind.VIEWING]])
    taken_off = _save_viewings(job, of_kind[Kind.VIEWING], overlap)
    viewings = {(film_id, row.link): row.saved_id for film_id, row in of_kind[Kind.VIEWING]}
    _save_reviews(job, of_kind[Kind.REVIEW], viewings, overlap)
    taken_off += _save_marks(job, of_kind["mark"])
    watchlist.record(taken_off, [*of_kind[Kind.VIEWING], *of_kind["mark"]])
    _save_list_items(job, of_kind[Kind.LIST_ITEM])
    _switch_on_private_films(job, [pair for pairs in of_kind.values() for pair in pairs])


def save_lists(job: Import, rows: list[ImportRow]) -> None:
    """A list of the same name and date is the same list, and is added to."""
    rows = [row for row in rows if row.kind == Kind.LIST and row.outcome == Outcome.WAITING]
    if not rows:
        return
    lists = job.member.filmlists.filter(title__in={row.values["title"] for row in rows})
    unclaimed = list(lists.annotate(end=Max("items__position", default=0)).order_by("pk"))
    room = list_writes.room_for_lists(job.member)
    new: list[tuple[ImportRow, FilmList]] = []
    for row in rows:
        if same := next((each for each in unclaimed if _is_same_list(row, each)), None):
            unclaimed.remove(same)
            _already_here(row, same.pk)
            row.values["end"] = same.end
        elif len(new) >= room:
            row.settle(Outcome.SKIPPED, Reason.TOO_MANY_LISTS.about(limit=MAX_LISTS))
        else:
            new.append((row, FilmList(**_fields(job, row))))
    list_writes.save_lists(job.member, [film_list for _, film_list in new])
    _record(new)


def _is_same_list(row: ImportRow, film_list: FilmList) -> bool:
    if film_list.title != row.values["title"]:
        return False
    if film_list.posted_at == row.dated:
        return True
    # When it is less certain, private entries are never added to a list that others see.
    is_near = not row.dated or abs(film_list.posted_at - row.dated) < timedelta(days=1)
    return is_near and film_list.imported and film_list.only_me >= row.values["only_me"]


def _save_switches(job: Import, rows: list[FilmRow]) -> None:
    if not rows:
        return
    already_on = private_film_ids(job.member, _film_ids(rows))
    for film_id, row in rows:
        row.settle(Outcome.UNCHANGED if film_id in already_on else Outcome.IMPORTED)
    hide_films(job.member, _film_ids(rows), imported=True)


def _switch_on_private_films(job: Import, rows: list[FilmRow]) -> None:
    saved = [(film_id, row) for film_id, row in rows if row.outcome == Outcome.IMPORTED]
    private = {film_id for film_id, row in saved if row.values.get("only_me")}
    # Undo must be able to put back a shared rating or watchlist mark as it was.
    private -= {film_id for film_id, row in saved if row.replaced and not row.replaced["only_me"]}
    if private:
        switch_on_if_unshared(job.member, private, imported=True)


def _not_cleared_here(job: Import, rows: list[FilmRow], overlap: Overlap) -> list[FilmRow]:
    """Skips each rating that came from Letterboxd before, if the film is no longer rated."""
    again = overlap.ratings_again(rows)
    mine = job.member.ratings.filter(film__in=_film_ids(again))
    still_rated = set(mine.values_list("film", flat=True))
    for film_id, row in again:
        if film_id not in still_rated:
            row.settle(Outcome.SKIPPED, Reason.DELETED_HERE)
    return [(film_id, row) for film_id, row in rows if row.outcome == Outcome.WAITING]


def _save_viewings(job: Import, rows: list[FilmRow], overlap: Overlap) -> list[Mark]:
    mine = job.member.viewings.filter(film__in=_film_ids(rows))
    keys = {
        pk: (film_id, day and day.isoformat())
        for film_id, day, pk in mine.order_by("pk").values_list("film", "watched_on", "pk")
    }
    have = _Pool((key, pk) for pk, key in keys.items())
    changed = _Pool(
        (key, pk if pk in keys else None)
        for pk, key in overlap.saved(Kind.VIEWING).items()
        if pk is None or key != keys.get(pk)
    )
    new = [
        (row, Viewing(film_id=film_id, **_fields(job, row)))
        for film_id, row in rows
        if not have.claim((film_id, row.values["watched_on"]), row)
        and not changed.claim(overlap.key(film_id, row), row)
    ]
    # Of two viewings on one day, nothing says which a row means.
    on_the_day = Counter(keys.values())
    found = (row for _, row in rows if row.outcome == Outcome.UNCHANGED and row.saved_id)
    blanks.fill(job, [row for row in found if on_the_day[keys[row.saved_id or 0]] == 1])
    taken_off = save_viewings(job.member, [(viewing, row.values["tags"]) for row, viewing in new])
    _record(new)
    return taken_off


def _save_reviews(
    job: Import, rows: list[FilmRow], viewings: dict[tuple[int, str], int | None], overlap: Overlap
) -> None:
    mine = list(job.member.reviews.filter(film__in=_film_ids(rows)))
    have = _Pool(((review.film_id, review.text), review.pk) for review in mine)
    # A review that was edited here is still known by its date.
    edited = _Pool(((each.film_id, each.posted_at), each.pk) for each in mine if each.edited_at)
    ids = {review.pk for review in mine}
    known = _Pool(
        (key, pk if pk in ids else None) for pk, key in overlap.saved(Kind.REVIEW).items()
    )
    new = [
        (
            row,
            Review(
                film_id=film_id, viewing_id=viewings.get((film_id, row.link)), **_fields(job, row)
            ),
        )
        for film_id, row in rows
        if not have.claim((film_id, row.values["text"]), row)
        and not edited.claim((film_id, row.dated), row)
        and not known.claim(overlap.key(film_id, row), row)
    ]
    save_reviews(job.member, [review for _, review in new])
    _record(new)


def _save_marks(job: Import, rows: list[FilmRow]) -> list[Mark]:
    mine = job.member.marks.filter(film__in=_film_ids(rows)).values_list("film", "kind", "pk")
    have: dict[tuple[int, str], int | None] = {(film_id, kind): pk for film_id, kind, pk in mine}
    new = []
    for film_id, row in rows:
        if (film_id, row.kind) in have:
            _already_here(row, have[film_id, row.kind])
        else:
            have[film_id, row.kind] = None
            new.append((row, Mark(film_id=film_id, **_fields(job, row))))
    taken_off = save_marks(job.member, [mark for _, mark in new])
    _record(new)
    return taken_off


def _save_list_items(job: Import, rows: list[FilmRow]) -> None:
    list_rows = job.rows.filter(
        subject=None, kind=Kind.LIST, link__in={row.link for _, row in rows}
    )
    heads = {head.link: head for head in list_rows}
    lists = job.member.filmlists.in_bulk([head.saved_id for head in heads.values()])
    have: dict[tuple[int, int], int | None] = {}
    positions: defaultdict[int, set[int]] = defaultdict(set)
    items = ListItem.objects.filter(film_list__in=lists)
    for pk, list_id, film_id, position in items.values_list("pk", "film_list", "film", "position"):
        have[list_id, film_id] = pk
        positions[list_id].add(position)
    new = []
    for film_id, row in rows:
        head = heads.get(row.link)
        if head is None or head.saved_id is None or head.saved_id not in lists:
            row.settle(Outcome.SKIPPED, Reason.NO_LIST)
        elif (head.saved_id, film_id) in have:
            _already_here(row, have[head.saved_id, film_id])
        elif len(taken := positions[head.saved_id]) >= MAX_FILMS:
            row.settle(Outcome.SKIPPED, Reason.LIST_IS_FULL.about(limit=MAX_FILMS))
        else:
            have[head.saved_id, film_id] = None
            item = ListItem(film_list=lists[head.saved_id], film_id=film_id, **row.values)
            item.position += head.values.get("end", 0)
            if item.position in taken:  # the member has rearranged the list meanwhile
                item.position = max(taken) + 1
            taken.add(item.position)
            new.append((row, item))
    list_writes.save_items(job.member, [item for _, item in new])
    _record(new)


class _Pool:
    """What the member has, each to be claimed once: two rows alike need two entries alike.

    An id of None stands for an entry that they have deleted.
    """

    def __init__(self, entries: Iterable[tuple[Hashable, int | None]]) -> None:
        self._ids: defaultdict[Hashable, list[int | None]] = defaultdict(list)
        for key, entry_id in entries:
            self._ids[key].append(entry_id)

    def claim(self, key: Hashable, row: ImportRow) -> bool:
        if not self._ids.get(key):
            return False
        if entry_id := self._ids[key].pop(0):
            _already_here(row, entry_id)
        else:
            row.settle(Outcome.SKIPPED, Reason.DELETED_HERE)
        return True


def _film_ids(rows: list[FilmRow]) -> set[int]:
    return {film_id for film_id, _ in rows}


def _fields(job: Import, row: ImportRow) -> dict[str, Any]:
    values = {name: value for name, value in row.values.items() if name != "tags"}
    if day := values.get("watched_on"):
        values["watched_on"] = date.fromisoformat(day)
    posted_at = row.dated or job.created_at
    imported = not job.is_followed
    return values | {"member_id": job.member_id, "imported": imported, "posted_at": posted_at}


def _already_here(row: ImportRow, entry_id: int | None) -> None:
    row.settle(Outcome.UNCHANGED)
    row.saved_id = entry_id


def _record(new: list[tuple[ImportRow, M]]) -> None:
    for row, entry in new:
        row.outcome, row.saved_id = Outcome.IMPORTED, entry.pk
        if isinstance(entry, Entry):  # The film's switch may have hidden it, and Undo compares.
            row.values["only_me"] = entry.only_me
