"""Gives a viewing that is already here the stars or tags that it lacks, and takes them back.

A media server logs a film with neither, and Letterboxd's feed has no tags.
"""

from collections.abc import Collection

from django.db.models import Q

from movies.imports.rating_history import standing_rows
from movies.imports.reading.history import Kind
from movies.imports.reasons import Reason
from movies.models import Import, ImportRow, Tag, Viewing

Outcome = ImportRow.Outcome

STARS = ("half_stars", "original_score", "original_scale")
FILLED = Q(outcome=Outcome.UNCHANGED) & (
    Q(reason__contains=Reason.STARS_ADDED) | Q(reason__contains=Reason.TAGS_ADDED)
)


def fill(job: Import, rows: Collection[ImportRow]) -> None:
    """For rows that each found their viewing. What came before and was taken off stays off."""
    offered = {row.saved_id: row for row in rows if row.values["half_stars"] or row.values["tags"]}
    viewings = job.member.viewings.filter(Q(half_stars=None) | Q(tags=None), pk__in=offered)
    if not (found := list(viewings.distinct().prefetch_related("tags"))):
        return
    had_stars, had_tags = _given_by_other_rows(job, offered.values())
    starred, tags = [], []
    for viewing in found:
        row = offered[viewing.pk]
        if row.values["only_me"] and not viewing.only_me:
            continue
        if row.values["half_stars"] and not viewing.half_stars and viewing.pk not in had_stars:
            vars(viewing).update({name: row.values[name] for name in STARS})
            starred.append(viewing)
            note_filled(row, viewing, Reason.STARS_ADDED)
        if row.values["tags"] and not viewing.tags.all() and viewing.pk not in had_tags:
            tags += [Tag(viewing=viewing, name=name) for name in row.values["tags"]]
            note_filled(row, viewing, Reason.TAGS_ADDED)
    Viewing.objects.bulk_update(starred, STARS, batch_size=200)
    Tag.objects.bulk_create(tags)


def note_filled(row: ImportRow, viewing: Viewing, reason: Reason) -> None:
    row.add_reason(reason)
    row.values["only_me"] = viewing.only_me  # Undo compares.


def take_back(job: Import, rows: Collection[ImportRow]) -> None:
    """Give it rows of any kind. It settles those that filled a blank."""
    filled = [row for row in rows if row.outcome == Outcome.UNCHANGED and _what_it_added(row)]
    if not filled:
        return
    viewings = job.member.viewings.prefetch_related("tags").in_bulk(
        [row.saved_id for row in filled]
    )
    has_stars, has_tags = _given_by_other_rows(job, filled)
    unstarred, untagged = [], []
    for row in filled:
        viewing, added = viewings.get(row.saved_id), _what_it_added(row)
        if viewing and _has_changed(viewing, row):
            row.settle(Outcome.KEPT, Reason.CHANGED_SINCE)
            continue
        row.settle(Outcome.UNDONE, "" if viewing else Reason.DELETED_SINCE)
        if Reason.STARS_ADDED in added and row.saved_id not in has_stars:
            unstarred.append(row.saved_id)
        if Reason.TAGS_ADDED in added and row.saved_id not in has_tags:
            untagged.append(row.saved_id)
    job.member.viewings.filter(pk__in=unstarred).update(**dict.fromkeys(STARS))
    Tag.objects.filter(viewing__member=job.member, viewing__in=untagged).delete()


def _what_it_added(row: ImportRow) -> set[Reason]:
    return {Reason.STARS_ADDED, Reason.TAGS_ADDED} & set(row.reason.split())


def _has_changed(viewing: Viewing, row: ImportRow) -> bool:
    added, tags = _what_it_added(row), sorted(tag.name for tag in viewing.tags.all())
    return (
        viewing.only_me != row.values["only_me"]
        or (Reason.STARS_ADDED in added and viewing.half_stars != row.values["half_stars"])
        or (Reason.TAGS_ADDED in added and tags != row.values["tags"])
    )


def _given_by_other_rows(job: Import, rows: Collection[ImportRow]) -> tuple[set[int], set[int]]:
    """Of these rows' viewings, the ids of those that other rows gave stars, and gave tags."""
    others = standing_rows(job.member_id).filter(
        kind=Kind.VIEWING, saved_id__in=[row.saved_id for row in rows]
    )
    given = others.exclude(pk__in=[row.pk for row in rows if row.pk]).values_list(
        "saved_id", "values"
    )
    return (
        {pk for pk, values in given if pk and values.get("half_stars")},
        {pk for pk, values in given if pk and values.get("tags")},
    )
