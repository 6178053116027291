"""A club's record: its films down the page, and its members across."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property
from typing import Any

from accounts.models import Member
from clubs.models import Club, Night, SheetColumn, SheetScore
from clubs.nights.guests import if_visible
from clubs.record.scores import shared_scores
from clubs.sheets.columns import visible_columns
from movies.stars import as_stars

# A column of the club's sheet stands in for a person who has not accepted it.
Scorer = Member | SheetColumn


@dataclass
class Row:
    night: Night
    picker: Scorer | None
    scores: dict[Scorer, int]  # In half stars. The figures below are in stars.

    @cached_property
    def mean(self) -> float | None:
        return statistics.fmean(self.scores.values()) / 2 if self.scores else None

    @property
    def spread(self) -> float | None:
        """From the lowest score to the highest."""
        scores = self.scores.values()
        return (max(scores) - min(scores)) / 2 if len(scores) > 1 else None

    @property
    def highest_first(self) -> list[tuple[Scorer, int]]:
        return sorted(self.scores.items(), key=lambda item: (-item[1], str(item[0])))


def club_rows(viewer: Member, club: Club) -> list[Row]:
    """The newest first."""
    nights = Night.objects.visible_to(viewer).filter(club=club).watched()
    return rows_for(
        viewer, list(nights.select_related("film", "picker").order_by("-ends_at", "-pk"))
    )


def rows_for(viewer: Member, nights: Sequence[Night]) -> list[Row]:
    shared = shared_scores(viewer, nights)
    in_clubs = [night.pk for night in nights if night.club_id]
    columns = visible_columns(viewer).in_bulk() if in_clubs else {}
    unaccepted: defaultdict[int, dict[Scorer, int]] = defaultdict(dict)
    if columns:
        waiting = SheetScore.objects.filter(
            night__in=in_clubs, column__in=columns, accepted_in=None
        )
        for night_id, column_id, half_stars in waiting.values_list("night", "column", "half_stars"):
            column = columns[column_id]
            if all(member.pk != column.member_id for member in shared[night_id]):
                unaccepted[night_id][column] = half_stars
    return [
        Row(
            night,
            if_visible(viewer, night.picker) or columns.get(night.sheet_picker_id),
            {**dict(shared[night.pk].items()), **unaccepted[night.pk]},
        )
        for night in nights
    ]


def scorers(viewer: Member, rows: Sequence[Row]) -> list[Scorer]:
    """The viewer first, as a phone shows few columns. Then whoever has scored most."""
    counts = Counter(scorer for row in rows for scorer in row.scores)
    return sorted(counts, key=lambda scorer: (scorer != viewer, -counts[scorer], str(scorer)))


def sort_key_of(scorer: Scorer) -> str:
    return f"@{scorer.username}" if isinstance(scorer, Member) else f"column{scorer.pk}"


def sort_rows(rows: Sequence[Row], people: Sequence[Scorer], sort: str) -> list[Row]:
    """A leading minus reverses the order. Empty cells come last either way."""
    values: dict[str, Callable[[Row], Any]] = {
        "date": lambda row: row.night.date,
        "film": lambda row: str(row.night.film).casefold(),
        "picker": lambda row: row.picker and str(row.picker).casefold(),
        "mean": lambda row: row.mean,
        "spread": lambda row: row.spread,
    }
    values |= {sort_key_of(person): _score_by(person) for person in people}
    value = values.get(sort.removeprefix("-"))
    if value is None:
        return list(rows)
    filled = (row for row in rows if value(row) is not None)
    ordered = sorted(filled, key=value, reverse=sort.startswith("-"))
    return ordered + [row for row in rows if value(row) is None]


def as_spreadsheet(rows: Sequence[Row], people: Sequence[Scorer]) -> Iterator[list[object]]:
    """The header, then each row. The club's import reads it back."""
    yield ["Date", "Film", "Year", "Picked by", "Theme", *map(str, people), "Mean", "Spread"]
    for row in rows:
        night, film = row.night, row.night.film
        assert film is not None
        stars = [as_stars(row.scores[each]) if each in row.scores else "" for each in people]
        about = [night.date, film.title, film.year, row.picker and str(row.picker), night.theme]
        yield [*about, *stars, row.mean and _to_hundredths(row.mean), row.spread]


def _to_hundredths(stars: float) -> float:
    """Halves go up, as on the page. `round` would make 2.625 into 2.62."""
    return float(Decimal(str(stars)).quantize(Decimal("0.01"), ROUND_HALF_UP))


def _score_by(person: Scorer) -> Callable[[Row], int | None]:
    return lambda row: row.scores.get(person)
