"""Follows what a member changes on Letterboxd after an entry has arrived.

A row holds what last came. An entry's field follows the feed only while it still matches the row,
so whatever the member has changed here stays.
"""

from typing import Any

from movies.diary import gave_rating
from movies.imports.blanks import STARS, note_filled
from movies.imports.planning import Plan
from movies.imports.reading.history import Entry, History, Kind
from movies.imports.reasons import Reason
from movies.models import Catalogue, Import, ImportRow, Review, Viewing
from movies.ratings import save_ratings
from movies.reviews import edit_review

Outcome = ImportRow.Outcome
Values = dict[str, Any]

FOLLOWED: dict[str, tuple[str, ...]] = {
    Kind.VIEWING: (*STARS, "watched_on", "rewatch"),
    Kind.REVIEW: ("text", "spoiler"),
}


def follow_corrections(job: Import, entries: list[Entry]) -> None:
    """The caller holds the member's lock."""
    latest = {
        (row.kind, row.link): row.values
        for step in Plan(job, History(entries=entries))
        for row in step.all_rows()
        if row.kind in FOLLOWED
    }
    arrived = job.rows.filter(
        kind__in=FOLLOWED,
        link__in={link for _, link in latest},
        outcome__in=[Outcome.IMPORTED, Outcome.UNCHANGED],
    )
    for row in arrived:
        if changes := _changes(row, latest.get((row.kind, row.link), {})):
            Catalogue.lock()  # They may be of several films.
            (_correct_viewing if row.kind == Kind.VIEWING else _correct_review)(job, row, changes)
            # Undo and a later ZIP know the entry by these.
            row.values |= changes
            row.save(update_fields=["values", "reason"])


def _changes(row: ImportRow, latest: Values) -> Values:
    """Stars or a date that were taken off stay here, as a deleted entry does."""
    given = {name: latest[name] for name in FOLLOWED[row.kind] if latest.get(name) is not None}
    return given if any(row.values[name] != value for name, value in given.items()) else {}


def _came_from_letterboxd(entry: Viewing | Review, row: ImportRow) -> bool:
    """Not so if the feed found an entry that the member had written here."""
    return row.outcome == Outcome.IMPORTED or entry.imported


def _correct_viewing(job: Import, row: ImportRow, changes: Values) -> None:
    viewings = job.member.viewings.filter(pk__in=[row.saved_id])
    viewing = viewings.first()
    if viewing is None:
        return
    is_theirs = _came_from_letterboxd(viewing, row)
    if "half_stars" in changes and viewing.half_stars == row.values["half_stars"]:
        if not is_theirs and viewing.half_stars is None:
            note_filled(row, viewing, Reason.STARS_ADDED)
        if is_theirs or Reason.STARS_ADDED in row.reason:
            stars = {name: changes[name] for name in STARS}
            _correct_rating(job, viewing, stars)
            viewings.update(**stars)
    for name in changes.keys() - STARS if is_theirs else ():
        viewings.filter(**{name: row.values[name]}).update(**{name: changes[name]})


def _correct_rating(job: Import, viewing: Viewing, stars: Values) -> None:
    """It keeps its date, by which Undo knows it. `edit_viewing` would give it a new one."""
    rating = job.member.ratings.filter(film=viewing.film_id).first()
    if rating is None or not gave_rating(job.member, viewing, rating):
        return
    vars(rating).update(stars)
    save_ratings(job.member, [rating])
    for row in job.rows.filter(kind=Kind.RATING, saved_id=rating.pk, dated=rating.posted_at):
        row.values |= stars
        row.save(update_fields=["values"])


def _correct_review(job: Import, row: ImportRow, changes: Values) -> None:
    review = job.member.reviews.filter(pk__in=[row.saved_id]).first()
    if review is None or not _came_from_letterboxd(review, row):
        return
    # A review from a ZIP is marked up differently, so its text may never have matched the row.
    is_untouched = review.edited_at is None or review.text == row.values["text"]
    follows_spoiler = review.spoiler == row.values["spoiler"]
    edit_review(
        review,
        changes["text"] if is_untouched else review.text,
        spoiler=changes["spoiler"] if follows_spoiler else review.spoiler,
        only_me=review.only_me_alone,
    )
