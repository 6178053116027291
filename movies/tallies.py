"""Keeps each film's histogram, count and average in step with its shared ratings."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any

from django.db import transaction
from django.db.models import Count
from django_tasks import task

from common.batching import batched, let_others_write
from common.queues import SLOW
from movies.locks import films_for_update
from movies.models import Film, Rating
from movies.models.films import empty_histogram
from movies.stars import HALF_STARS

Vote = tuple[int, int]  # A film's id and a number of half-stars.

# Counting this many of a film's ratings takes about as long as writing one row.
RATINGS_COUNTED_PER_ROW = 200
ROWS_PER_RECOUNT = 1_000


def tally_fields(histogram: Sequence[int]) -> dict[str, Any]:
    count = sum(histogram)
    total = sum(half_stars * votes for half_stars, votes in zip(HALF_STARS, histogram, strict=True))
    average = total / (2 * count) if count else None
    return {"histogram": list(histogram), "rating_count": count, "average": average}


@transaction.atomic
def move_votes(*, removed: Collection[Vote] = (), added: Collection[Vote] = ()) -> None:
    """Takes time in proportion to the votes moved, however many a film already has."""
    histograms = _locked_histograms(film_id for film_id, _ in (*removed, *added))
    for votes, step in ((removed, -1), (added, 1)):
        for film_id, half_stars in votes:
            counts = histograms[film_id]
            # A vote that `recount_in_steps` has yet to reach is not there to be removed.
            counts[half_stars - 1] = max(0, counts[half_stars - 1] + step)
    _store(histograms)


@transaction.atomic
def recount(film_ids: Collection[int]) -> None:
    """Counts afresh, for ratings that were written some other way."""
    histograms = {film_id: empty_histogram() for film_id in _locked_histograms(film_ids)}
    for batch in batched(sorted(histograms)):
        votes = Rating.objects.shared().filter(film__in=batch).values_list("film", "half_stars")
        for film_id, half_stars, count in votes.annotate(Count("pk")):
            histograms[film_id][half_stars - 1] = count
    _store(histograms)


def recount_in_steps(films: Sequence[tuple[int, int]]) -> None:
    """Takes each film's id and number of ratings. Does one step now, and queues the others."""
    steps = defaultdict(list)
    work = accumulate(rows_to_recount(count) for _, count in films)
    for (film_id, _), rows in zip(films, work, strict=True):
        steps[rows // ROWS_PER_RECOUNT].append(film_id)
    recount(steps.pop(0, []))
    for film_ids in steps.values():
        recount_later.enqueue(film_ids)


@task(queue_name=SLOW)
def recount_later(film_ids: list[int]) -> None:
    recount(film_ids)
    let_others_write()


def rows_to_recount(rating_count: int) -> int:
    """The work of counting a film afresh, as a number of rows written."""
    return 1 + rating_count // RATINGS_COUNTED_PER_ROW


def _locked_histograms(film_ids: Iterable[int]) -> dict[int, list[int]]:
    return {
        film_id: histogram
        for batch in batched(sorted(set(film_ids)))
        for film_id, histogram in films_for_update(batch).values_list("pk", "histogram")
    }


def _store(histograms: Mapping[int, list[int]]) -> None:
    # After an import, thousands of films have the same histogram and can share an UPDATE.
    films_with = defaultdict(list)
    for film_id, histogram in histograms.items():
        films_with[tuple(histogram)].append(film_id)
    for counts, film_ids in films_with.items():
        for batch in batched(film_ids):
            Film.objects.filter(pk__in=batch).update(**tally_fields(counts))
