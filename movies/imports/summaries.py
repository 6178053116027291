"""Counts of what an import finds and does."""

from collections import Counter

from django.db.models import Count

from movies.imports.reading.history import Kind
from movies.models import Import, ImportRow

KIND_NAMES: dict[str, tuple[str, str]] = {
    Kind.RATING: ("rating", "ratings"),
    Kind.VIEWING: ("viewing", "viewings"),
    Kind.REVIEW: ("review", "reviews"),
    Kind.SEEN: ("film seen", "films seen"),
    Kind.WATCHLIST: ("watchlist film", "watchlist films"),
    Kind.FAVOURITE: ("favourite", "favourites"),
    Kind.ONLY_ME: ("only-me film", "only-me films"),
    Kind.LIST: ("list", "lists"),
    Kind.LIST_ITEM: ("list entry", "list entries"),
    "": ("row", "rows"),
    "file": ("file", "files"),
}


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
