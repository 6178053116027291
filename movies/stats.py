"""A member's viewing in figures, from the entries that the viewer may see."""

import heapq
import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, QuerySet
from django.utils.dates import MONTHS
from django.utils.translation import gettext as _

from accounts.models import Member, Viewer
from movies.genres import Genre
from movies.marks import seen_film_ids
from movies.models import Film, Rating, Viewing
from movies.stars import HALF_STARS, in_words, star_number

TOP = 10
# A disagreement is a gap of at least this many stars from an average of this many ratings.
SMALLEST_GAP = 0.5
SMALLEST_CROWD = 3


class Bar(NamedTuple):
    label: str
    value: int
    percent: int  # Of the longest bar in its chart.
    tick: str  # The label where there is little room.

    @property
    def top(self) -> int:
        return 100 - self.percent


class Disagreement(NamedTuple):
    film: Film
    half_stars: int


@dataclass
class Stats:
    years: list[int]
    films: int
    hours: int
    without_runtime: int
    viewings: int
    ratings: int
    mean_stars: float | None
    by_stars: list[Bar]
    by_month: list[Bar]
    by_decade: list[Bar]
    by_genre: list[Bar]
    by_director: list[Bar]
    disagreements: list[Disagreement]


def member_stats(viewer: Viewer, member: Member, year: int | None = None) -> Stats:
    """All time covers every film seen. A year covers the films in that year's diary."""
    viewings = Viewing.objects.visible_to(viewer).filter(member=member)
    months = viewings_by_month(viewings)
    seen = Film.objects.filter(pk__in=seen_film_ids(viewer, member.pk))
    if year:
        viewings = viewings.filter(watched_on__year=year)
        seen = Film.objects.filter(pk__in=viewings.values("film"))
    columns = ("id", "year", "runtime", "genre_mask", "directors", "average", "rating_count")
    films = list(seen.values_list(*columns, named=True))
    rated = Rating.objects.visible_to(viewer).filter(member=member)
    all_stars = dict(rated.values_list("film", "half_stars"))
    stars = {film.id: all_stars[film.id] for film in films if film.id in all_stars}
    gaps = {
        film.id: abs(stars[film.id] / 2 - film.average)
        for film in films
        if film.id in stars and film.average and film.rating_count >= SMALLEST_CROWD
    }
    return Stats(
        years=sorted({each for each, _month in months}, reverse=True),
        films=len(films),
        hours=round(sum(film.runtime or 0 for film in films) / 60),
        without_runtime=sum(not film.runtime for film in films),
        viewings=viewings.count(),
        ratings=len(stars),
        mean_stars=sum(stars.values()) / (2 * len(stars)) if stars else None,
        by_stars=_by_stars(Counter(stars.values())),
        by_month=_by_month(months, year),
        by_decade=_by_decade(Counter(film.year // 10 * 10 for film in films if film.year)),
        by_genre=_by_genre(Counter(film.genre_mask for film in films)),
        by_director=_top(Counter(name for film in films for name in film.directors)),
        disagreements=_disagreements(gaps, stars),
    )


def viewings_by_month(viewings: QuerySet[Viewing]) -> Counter[tuple[int, int]]:
    """Counts for each year and month. Grouped by day, as SQLite is slow to take dates apart."""
    months: Counter[tuple[int, int]] = Counter()
    for day, count in viewings.values_list("watched_on").annotate(Count("pk")):
        if day:
            months[day.year, day.month] += count
    return months


def _by_stars(counts: Counter[int]) -> list[Bar]:
    return _bars((in_words(step), counts[step], star_number(step)) for step in HALF_STARS)


def _by_month(months: Counter[tuple[int, int]], year: int | None) -> list[Bar]:
    counts: Counter[int] = Counter()
    for (of_year, month), count in months.items():
        if year in (None, of_year):
            counts[month] += count
    names = {month: str(name) for month, name in MONTHS.items()}
    return _bars((name, counts[month], name[0].upper()) for month, name in names.items())


def _by_decade(counts: Counter[int]) -> list[Bar]:
    return _bars(
        (_("%(decade)ss") % {"decade": decade}, counts[decade], "") for decade in sorted(counts)
    )


def _by_genre(masks: Counter[int]) -> list[Bar]:
    counts: Counter[str] = Counter()
    for mask, count in masks.items():
        for genre in Genre(mask):
            counts[str(genre.label)] += count
    return _top(counts)


def _top(counts: Counter[str]) -> list[Bar]:
    names = heapq.nsmallest(TOP, counts, key=lambda name: (-counts[name], name))
    return _bars((name, counts[name], "") for name in names)


def _bars(rows: Iterable[tuple[str, int, str]]) -> list[Bar]:
    """No bars at all if every one would be empty."""
    rows = list(rows)
    most = max((count for _label, count, _tick in rows), default=0)
    if not most:
        return []
    return [Bar(label, count, math.ceil(100 * count / most), tick) for label, count, tick in rows]


def _disagreements(gaps: Mapping[int, float], stars: Mapping[int, int]) -> list[Disagreement]:
    wide = (film_id for film_id, gap in gaps.items() if gap >= SMALLEST_GAP)
    widest = heapq.nsmallest(TOP, wide, key=lambda film_id: (-gaps[film_id], film_id))
    films = Film.objects.in_bulk(widest)
    return [Disagreement(films[pk], stars[pk]) for pk in widest if pk in films]
