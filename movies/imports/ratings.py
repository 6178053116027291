"""Decides what an import does to each rating, for its preview and for the import itself."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from movies.imports.reading.history import Kind
from movies.imports.reasons import Reason
from movies.models import Import, ImportRow, Rating
from movies.opinions import Effect, Opinion, age_order
from movies.ratings import STORED, save_ratings
from movies.stars import as_stars

Outcome = ImportRow.Outcome
FilmRow = tuple[int, ImportRow]  # a film's id, and a row about that film

# Two files that give a rating's day alone can differ by this much, through their time zones.
SAME_TIME = timedelta(days=1)


@dataclass
class Decision:
    film_id: int
    row: ImportRow  # The file's newest opinion of the film.
    mine: Rating | None
    effect: Effect

    @property
    def half_stars(self) -> int:
        return int(self.row.values["half_stars"])

    @property
    def differs(self) -> bool:
        return self.mine is not None and self.mine.half_stars != self.half_stars

    @property
    def hides(self) -> bool:
        """Whether a shared rating gives way to an only-me one."""
        is_shared = self.mine is not None and not self.mine.only_me
        return is_shared and self.effect is Effect.REPLACES and self.row.values["only_me"]


def decide(job: Import, rows: Collection[FilmRow]) -> list[Decision]:
    """One for each film that the rows rate. Give it the rows of every kind."""
    diary = {(row.file, row.line) for _, row in rows if row.kind == Kind.VIEWING}
    rated: defaultdict[int, list[ImportRow]] = defaultdict(list)
    for film_id, row in rows:
        if row.kind == Kind.RATING and row.values:
            if (row.file, row.line) in diary:
                row.values["on_viewing"] = True
            rated[film_id].append(row)
    mine = {each.film_id: each for each in job.member.ratings.filter(film__in=rated)}
    newest = {film_id: _newest(of_film) for film_id, of_film in rated.items()}
    return [
        Decision(film_id, row, mine.get(film_id), _effect(job, row, mine.get(film_id)))
        for film_id, row in newest.items()
    ]


def _opinion(row: ImportRow) -> Opinion:
    is_private_viewing = row.values["only_me"] and row.values.get("on_viewing", False)
    return Opinion(row.values["half_stars"], row.dated, on_private_viewing=is_private_viewing)


def _newest(rows: list[ImportRow]) -> ImportRow:
    """Of two as new, the one further down the file."""
    if not all(row.values["only_me"] for row in rows):
        rows = [row for row in rows if not _opinion(row).on_private_viewing]
    return max(reversed(rows), key=lambda row: age_order(row.dated))


def _effect(job: Import, row: ImportRow, mine: Rating | None) -> Effect:
    opinion = _opinion(row)
    effect = opinion.effect_on(mine)
    if mine is None:
        return effect
    if job.keep == Import.Keep.MINE:
        return Effect.NONE
    if opinion.half_stars != mine.half_stars:
        return Effect.REPLACES if job.keep == Import.Keep.FILE else effect
    is_later = age_order(row.dated) - age_order(mine.given_at) > SAME_TIME
    # An only-me opinion must not move the date of a rating that others see.
    return effect if is_later and mine.only_me >= row.values["only_me"] else Effect.NONE


def save(job: Import, rows: Collection[FilmRow]) -> None:
    decisions = decide(job, rows)
    for _, row in rows:
        if row.kind == Kind.RATING:
            row.settle(Outcome.SKIPPED, Reason.LATER_IN_FILE)
    changes: dict[int, tuple[ImportRow, Rating]] = {}
    for decision in decisions:
        row, mine = decision.row, decision.mine
        if mine and decision.effect is Effect.NONE:
            if not decision.differs:
                row.settle(Outcome.UNCHANGED)
                row.saved_id = mine.pk
            else:
                row.settle(Outcome.SKIPPED, Reason.MINE_KEPT)
        else:
            row.settle(Outcome.IMPORTED, _what_it_replaces(decision))
            row.replaced = snapshot(mine) if mine else None
            changes[decision.film_id] = row, _rating(job, decision)
    if changes:
        save_ratings(job.member, [rating for _, rating in changes.values()])
        saved = job.member.ratings.filter(film__in=changes).values_list("film", "pk", "only_me")
        for film_id, rating_id, only_me in saved:
            row = changes[film_id][0]
            row.saved_id, row.values["only_me"] = rating_id, only_me


def _what_it_replaces(decision: Decision) -> str:
    if decision.mine is None:
        return ""
    if decision.effect is Effect.CONFIRMS:
        return Reason.REDATED
    return Reason.REPLACED.about(stars=as_stars(decision.mine.half_stars))


def _rating(job: Import, decision: Decision) -> Rating:
    row, mine = decision.row, decision.mine
    rating = Rating(**{name: value for name, value in row.values.items() if name in STORED})
    rating.film_id, rating.imported = decision.film_id, not job.is_followed
    rating.posted_at, rating.has_date = row.dated or job.created_at, row.dated is not None
    rating.only_me |= bool(mine and mine.only_me)
    return rating


def snapshot(rating: Rating) -> dict[str, object]:
    """The rating as JSON, for Undo to put back."""
    values = {name: getattr(rating, name) for name in STORED}
    return values | {"posted_at": rating.posted_at.isoformat()}
