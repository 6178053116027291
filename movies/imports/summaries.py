"""Counts of what an import finds and does."""

from collections import Counter

from django.db.models import Count
from django.utils.translation import npgettext_lazy
from django_stubs_ext import StrOrPromise

from movies.imports.reading.history import Kind
from movies.models import Import, ImportRow

_NOUNS: dict[str, StrOrPromise] = {
    Kind.RATING: npgettext_lazy("beside a number", "rating", "ratings", "count"),
    Kind.VIEWING: npgettext_lazy("beside a number", "viewing", "viewings", "count"),
    Kind.REVIEW: npgettext_lazy("beside a number", "review", "reviews", "count"),
    Kind.SEEN: npgettext_lazy("beside a number", "film seen", "films seen", "count"),
    Kind.WATCHLIST: npgettext_lazy("beside a number", "watchlist film", "watchlist films", "count"),
    Kind.FAVOURITE: npgettext_lazy("beside a number", "favourite", "favourites", "count"),
    Kind.ONLY_ME: npgettext_lazy("beside a number", "only-me film", "only-me films", "count"),
    Kind.LIST: npgettext_lazy("beside a number", "list", "lists", "count"),
    Kind.LIST_ITEM: npgettext_lazy("beside a number", "list entry", "list entries", "count"),
    "": npgettext_lazy("beside a number", "row", "rows", "count"),
    "file": npgettext_lazy("beside a number", "file", "files", "count"),
}


def noun(kind: str, count: int = 1) -> str:
    return _NOUNS[kind] % {"count": count}


def counted(counts: Counter[str]) -> list[tuple[int, str]]:
    """Each count with its noun, as in (3, "ratings")."""
    return [(counts[kind], noun(kind, counts[kind])) for kind in _NOUNS if counts[kind]]


def outcomes(job: Import) -> dict[str, Counter[str]]:
    """For each outcome that occurs, how many rows of each kind had it."""
    counts: dict[str, Counter[str]] = {outcome: Counter() for outcome in ImportRow.Outcome.values}
    for outcome, kind, count in job.rows.values_list("outcome", "kind").annotate(Count("pk")):
        counts[outcome][kind] = count
    return {outcome: kinds for outcome, kinds in counts.items() if kinds}
