"""Knows a Letterboxd entry again, when it comes in a feed after a ZIP or in a ZIP after a feed.

The two share no id and mark up reviews differently, and the member may have edited or deleted
the entry in between. So rows are compared with the rows that came before, not with the entries.
"""

from collections.abc import Collection, Hashable
from dataclasses import dataclass, field

from common.folding import words
from movies.imports.rating_history import standing_rows
from movies.imports.ratings import FilmRow
from movies.imports.reading.history import Kind
from movies.imports.reading.letterboxd_feed import FEED
from movies.models import Import, ImportRow

Outcome = ImportRow.Outcome


@dataclass
class Overlap:
    earlier: list[FilmRow] = field(default_factory=list)
    days: dict[tuple[int, str], str | None] = field(default_factory=dict)  # by import and link

    def key(self, film_id: int, row: ImportRow) -> Hashable:
        """A review goes by the day of its viewing, or by its words if it has none."""
        if row.kind == Kind.VIEWING:
            return film_id, row.values["watched_on"]
        return film_id, self.days.get((row.job_id, row.link)) or tuple(words(row.values["text"]))

    def saved(self, kind: Kind) -> dict[int | None, Hashable]:
        """The id of each entry that came before, with its key as it came."""
        return {row.saved_id: self.key(pk, row) for pk, row in self.earlier if row.kind == kind}


def find_overlap(job: Import, rows: Collection[FilmRow]) -> Overlap:
    """Give it the viewings and the reviews that are about to be saved."""
    if not rows or "Letterboxd" not in job.source:
        return Overlap()
    before = standing_rows(job.member_id).filter(
        job__source__contains="Letterboxd" if job.source == FEED.source else FEED.source,
        subject__film__in={film_id for film_id, _ in rows},
        kind__in=[Kind.VIEWING, Kind.REVIEW],
        outcome__in=[Outcome.IMPORTED, Outcome.UNCHANGED],
    )
    earlier = [
        (row.subject.film_id, row)
        for row in before.select_related("subject").order_by("pk")
        if row.subject and row.subject.film_id
    ]
    viewings = (row for _, row in (*earlier, *rows) if row.kind == Kind.VIEWING)
    return Overlap(earlier, {(row.job_id, row.link): row.values["watched_on"] for row in viewings})
