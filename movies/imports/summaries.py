"""What an import would do, and what it did."""

import statistics
from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count

from movies.imports import planning, ratings, scores
from movies.imports.matches import find_matches
from movies.imports.reading.history import History, Kind
from movies.models import Import, ImportRow, Rating

KIND_NAMES: dict[str, tuple[str, str]] = {
    Kind.RATING: ("rating", "ratings"),
    Kind.VIEWING: ("viewing", "viewings"),
    Kind.REVIEW: ("review", "reviews"),
    Kind.SEEN: ("film seen", "films seen"),
    Kind.WATCHLIST: ("watchlist film", "watchlist films"),
    Kind.FAVOURITE: ("favourite", "favourites"),
    Kind.LIST: ("list", "lists"),
    Kind.LIST_ITEM: ("list entry", "list entries"),
    "": ("row", "rows"),
    "file": ("file", "files"),
}
REASONS_SHOWN = 8


@dataclass
class Conflict:
    mine: Rating
    half_stars: int
    dated: datetime | None
    file_wins: bool


@dataclass
class Preview:
    history: History
    found: list[tuple[int, str]]
    films: Counter[str]  # matched, asked or added
    skipped: list[tuple[int, str]]
    reasons: list[tuple[str, int]]
    steps: list[tuple[int, str, int]]  # from ten down: its name, and how many scores fall in it
    conflicts: list[Conflict]


def preview(job: Import, history: History) -> Preview:
    steps = planning.plan(job, history)
    films = {film: rows for step in steps for film, rows in step.films.items()}
    matches = find_matches(job.member, list(films))
    rows = [row for step in steps for row in step.all_rows()]
    skipped = [row for row in rows if row.outcome == ImportRow.Outcome.SKIPPED]
    found = Counter(row.kind for row in rows if row.values)
    rated = {film: [row for row in films[film] if row.kind == Kind.RATING] for film in films}
    found[Kind.RATING] = sum(map(bool, rated.values()))
    mapped = {
        (entry.file, entry.line): (entry.score, entry.scale)  # once, whatever else the row gives
        for entry in history.entries
        if entry.kind in (Kind.RATING, Kind.VIEWING) and entry.half_stars is None
        if entry.score is not None and entry.scale and entry.scale != scores.OUR_SCALE
    }
    newest = ratings.newest_of_each(
        (match.film.pk, row) for film, match in matches.items() if match.film for row in rated[film]
    )
    return Preview(
        history,
        found=counted(found),
        films=Counter(
            "matched" if match.film else "asked" if match.candidates else "added"
            for film, match in matches.items()
            if film.title or not match.is_missing
        ),
        skipped=counted(Counter("file" if row.kind == "file" else "" for row in skipped)),
        reasons=Counter(row.reason for row in skipped).most_common(REASONS_SHOWN),
        steps=_steps(list(mapped.values())) if mapped else [],
        conflicts=_conflicts(job, newest),
    )


def _steps(mapped: list[tuple[float, int]]) -> list[tuple[int, str, int]]:
    counts = Counter(scores.step(score, scale) for score, scale in mapped)
    scale = statistics.mode(scale for _, scale in mapped)
    return [(step, scores.scores_of_step(step, scale), counts[step]) for step in scores.STEPS]


def _conflicts(job: Import, rows: dict[int, ImportRow]) -> list[Conflict]:
    conflicts = [
        Conflict(mine, row.values["half_stars"], row.dated, ratings.file_wins(job, row, mine))
        for mine in job.member.ratings.select_related("film").order_by("film__title", "pk")
        if (row := rows.get(mine.film_id)) and row.values["half_stars"] != mine.half_stars
    ]
    return sorted(conflicts, key=lambda conflict: not conflict.file_wins)


def counted(counts: Counter[str]) -> list[tuple[int, str]]:
    """Each count with its noun, as in (3, "ratings")."""
    return [
        (counts[kind], names[counts[kind] != 1])
        for kind, names in KIND_NAMES.items()
        if counts[kind]
    ]


def outcomes(job: Import) -> dict[str, Counter[str]]:
    """For each outcome that occurs, how many rows of each kind had it."""
    counts: dict[str, Counter[str]] = {outcome: Counter() for outcome in ImportRow.Outcome.values}
    for outcome, kind, count in job.rows.values_list("outcome", "kind").annotate(Count("pk")):
        counts[outcome][kind] = count
    return {outcome: kinds for outcome, kinds in counts.items() if kinds}
