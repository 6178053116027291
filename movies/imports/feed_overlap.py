"""Knows a Letterboxd entry again, when it comes in a feed after a ZIP or in a ZIP after a feed.

The two share no id and mark up reviews differently, and the member may have edited or deleted
the entry in between. So rows are compared with the rows that came before, not with the entries.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable
from dataclasses import dataclass, field

from django.db.models import Q

from common.folding import words
from movies.imports.rating_history import standing_rows
from movies.imports.ratings import SAME_TIME, FilmRow
from movies.imports.reading.history import Kind
from movies.imports.reading.letterboxd_feed import FEED
from movies.imports.reasons import Reason
from movies.models import Import, ImportRow
from movies.opinions import age_order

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

    def ratings_again(self, rows: Collection[FilmRow]) -> list[FilmRow]:
        """Those whose score came before, and that are no newer than all that came."""
        before = defaultdict(list)
        for film_id, row in self.earlier:
            if row.kind == Kind.RATING:
                before[film_id].append(row)
        return [
            (film_id, row)
            for film_id, row in rows
            if any(_score(each) == _score(row) for each in before[film_id])
            and any(
                age_order(row.dated) - age_order(each.dated) <= SAME_TIME
                for each in before[film_id]
            )
        ]


def _score(row: ImportRow) -> object:
    return row.values.get("original_score")


def find_overlap(job: Import, rows: Collection[FilmRow]) -> Overlap:
    """Give it the ratings, viewings and reviews that are about to be saved."""
    if not rows or "Letterboxd" not in job.source:
        return Overlap()
    before = standing_rows(job.member_id).filter(
        Q(outcome__in=[Outcome.IMPORTED, Outcome.UNCHANGED]) | Q(reason=Reason.LATER_IN_FILE),
        job__source__contains="Letterboxd" if job.source == FEED.source else FEED.source,
        subject__film__in={film_id for film_id, _ in rows},
        kind__in=[Kind.RATING, Kind.VIEWING, Kind.REVIEW],
    )
    earlier = [
        (row.subject.film_id, row)
        for row in before.select_related("subject").order_by("pk")
        if row.subject and row.subject.film_id
    ]
    viewings = (row for _, row in (*earlier, *rows) if row.kind == Kind.VIEWING)
    return Overlap(earlier, {(row.job_id, row.link): row.values["watched_on"] for row in viewings})
