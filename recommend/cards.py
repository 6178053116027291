"""Film cards: each film with the viewer's rating, marks and forecast, in a few queries."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from django.utils.translation import gettext as _

from accounts.models import Viewer
from common.languages import cached_per_language, number
from movies.models import Film
from movies.runtimes import runtime_in_words
from movies.standing import standings
from movies.stars import star_number
from recommend.forecasts import Forecast, forecasts


class HasFilm(Protocol):
    @property
    def film(self) -> Film: ...


Row = TypeVar("Row", bound=HasFilm)


@dataclass
class Card:
    """A film, and what the viewer has said or is forecast to say about it."""

    film: Film
    half_stars: int | None = None
    forecast: Forecast | None = None
    marks: set[str] | None = None  # None for a visitor.

    @property
    def facts(self) -> str:
        runtime = self.film.runtime if self.half_stars is None else None  # It helps in choosing.
        return _facts(self.film.year, runtime, self.film.average)

    @property
    def likely_range(self) -> str:
        if not self.forecast or self.forecast.low == self.forecast.high:
            return ""
        return f"({star_number(self.forecast.low)}–{star_number(self.forecast.high)})"


@cached_per_language
def _facts(year: int | None, runtime: int | None, average: float | None) -> str:
    facts = [str(year or _("Year unknown"))]
    if runtime:
        facts.append(runtime_in_words(runtime))
    if average:
        stars = _("average %(stars)s") % {"stars": number(average, 1)}
        facts.append(stars.replace(" ", "\N{NO-BREAK SPACE}"))
    return " · ".join(facts)


def film_cards(viewer: Viewer, films: Iterable[Film]) -> list[Card]:
    cards = {film.pk: Card(film) for film in films}
    if viewer.is_authenticated and cards:
        for film_id, standing in standings(viewer, cards).items():
            cards[film_id].half_stars, cards[film_id].marks = standing.half_stars, standing.marks
        unrated = [film_id for film_id, card in cards.items() if card.half_stars is None]
        for film_id, forecast in forecasts(viewer, unrated).items():
            cards[film_id].forecast = forecast
    return list(cards.values())


def with_cards(viewer: Viewer, rows: Iterable[Row]) -> list[tuple[Row, Card]]:
    """Pairs anything that has a `film` (a rating, a list item) with that film's card."""
    rows = list(rows)
    cards = {card.film.pk: card for card in film_cards(viewer, (row.film for row in rows))}
    return [(row, cards[row.film.pk]) for row in rows]
