"""Remembers the films that an import took off the watchlist, so that undoing puts them back."""

from collections.abc import Iterable
from datetime import datetime

from movies.imports.ratings import FilmRow
from movies.imports.reading.history import Kind
from movies.imports.reasons import Reason
from movies.marks import save_marks
from movies.models import Import, ImportRow, Mark

_SEEING = (Kind.VIEWING, Kind.SEEN)


def record(taken_off: list[Mark], rows: list[FilmRow]) -> None:
    saved = [(film, row) for film, row in rows if row.outcome == ImportRow.Outcome.IMPORTED]
    causes = {film_id: row for film_id, row in reversed(saved) if row.kind in _SEEING}
    still_wanted = {film_id for film_id, row in rows if row.kind == Kind.WATCHLIST}
    for mark in taken_off:
        if mark.film_id in still_wanted:  # The file itself says so: its owner wants a rewatch.
            Mark.objects.filter(member=mark.member_id, film=mark.film_id, kind=mark.kind).delete()
            mark.save(force_insert=True)
        else:
            row = causes[mark.film_id]
            row.add_reason(Reason.OFF_WATCHLIST)
            row.replaced = {"only_me": mark.only_me, "posted_at": mark.posted_at.isoformat()}


def put_back(job: Import, rows: Iterable[ImportRow]) -> None:
    """For rows that have just been undone."""
    undone = (row for row in rows if row.kind in _SEEING and row.outcome == row.Outcome.UNDONE)
    lost = {row.subject.film_id: row.replaced for row in undone if row.replaced and row.subject}
    wanted = job.member.marks.filter(kind=Mark.Kind.WATCHLIST, film__in=lost)
    back_already = set(wanted.values_list("film", flat=True))
    marks = [
        Mark(
            film_id=film_id,
            kind=Mark.Kind.WATCHLIST,
            only_me=was["only_me"],
            posted_at=datetime.fromisoformat(was["posted_at"]),
        )
        for film_id, was in lost.items()
        if film_id and film_id not in back_already
    ]
    save_marks(job.member, marks)
