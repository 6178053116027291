"""Reads a Wikidata item, in the JSON that the Action API gives."""

from collections.abc import Mapping
from typing import Any

from movies.catalogue.descriptions import FilmDescription, genre_mask
from movies.catalogue.sources import TITLE_LANGUAGES

IMDB_ID, TMDB_ID = "P345", "P4947"
COUNTRY_CODE, LANGUAGE_CODE = "P297", "P218"

_INSTANCE_OF, _GENRE, _DIRECTOR, _CAST = "P31", "P136", "P57", "P161"
_TITLE, _DATE, _DURATION, _COUNTRY, _LANGUAGE = "P1476", "P577", "P2047", "P495", "P364"
# Film, feature film, short film, television film, animated film, animated feature film.
_FILM_CLASSES = {"Q11424", "Q24869", "Q24862", "Q506240", "Q202866", "Q29168811"}
_MINUTES_IN = {"Q11574": 1 / 60, "Q7727": 1, "Q25235": 60}  # A second, a minute, an hour.
_PRECISE_TO_A_YEAR = 9
_CAST_KEPT = 5
_COUNTRIES_KEPT = 3
_MAX_FAME = 1_000


def best_values(claims: Mapping[str, Any], name: str) -> list[Any]:
    """A property's preferred values, or else its normal ones. Never deprecated or unknown ones."""
    statements = claims.get(name, [])
    rank = "preferred" if any(each["rank"] == "preferred" for each in statements) else "normal"
    best = [each["mainsnak"] for each in statements if each["rank"] == rank]
    return [snak["datavalue"]["value"] for snak in best if snak["snaktype"] == "value"]


def label(entity: Mapping[str, Any], *languages: str) -> str:
    labels = entity.get("labels") or {}
    return next((str(labels[each]["value"]) for each in languages if each in labels), "")


class Item:
    """Its directors, cast, genres, countries and language are ids of other items."""

    def __init__(self, entity: Mapping[str, Any]) -> None:
        claims = entity.get("claims") or {}

        def linked(name: str) -> list[str]:
            return [str(value["id"]) for value in best_values(claims, name)]

        self.imdb_ids = [each for each in best_values(claims, IMDB_ID) if each.startswith("tt")]
        self.tmdb_ids = [int(each) for each in best_values(claims, TMDB_ID) if each.isdecimal()]
        self.directors, self.cast = linked(_DIRECTOR), linked(_CAST)[:_CAST_KEPT]
        self.genres = linked(_GENRE) + linked(_INSTANCE_OF)
        self.countries, self.languages = linked(_COUNTRY)[:_COUNTRIES_KEPT], linked(_LANGUAGE)[:1]
        # Series have IMDb ids too. TMDB's film ids cover the rarer classes of film.
        self.is_film = bool(self.tmdb_ids or _FILM_CLASSES.intersection(linked(_INSTANCE_OF)))
        self._title = label(entity, "en", "mul")
        self._local_titles = tuple((each, label(entity, each)) for each in TITLE_LANGUAGES)
        self._originals = [str(value["text"]) for value in best_values(claims, _TITLE)]
        self._year = min(_years(best_values(claims, _DATE)), default=None)
        self._runtime = min(_minutes(best_values(claims, _DURATION)), default=None)
        self._fame = min(len(entity.get("sitelinks", ())), _MAX_FAME)

    def describe(self, names: Mapping[str, str]) -> FilmDescription:
        """`names` has the other items' labels, or their ISO codes."""

        def named(items: list[str]) -> tuple[str, ...]:
            return tuple(filter(None, map(names.get, items)))

        return FilmDescription(
            title=self._title,
            original_title=next(iter(self._originals), ""),
            other_titles=tuple(self._originals[1:]),
            local_titles=tuple(pair for pair in self._local_titles if pair[1]),
            year=self._year,
            runtime=self._runtime,
            directors=named(self.directors),
            cast=named(self.cast),
            genre_mask=genre_mask("|".join(named(self.genres))),
            countries=named(self.countries),
            language="".join(named(self.languages)),
            imdb_id=next(iter(self.imdb_ids), ""),
            tmdb_id=next(iter(self.tmdb_ids), None),
            fame=self._fame,
        )


def _years(dates: list[Any]) -> list[int]:
    """A date known only to its decade is written as that decade's first year."""
    precise = (date["time"] for date in dates if date["precision"] >= _PRECISE_TO_A_YEAR)
    return [int(time[1:].partition("-")[0]) for time in precise]


def _minutes(durations: list[Any]) -> list[int]:
    return [
        round(float(duration["amount"]) * _MINUTES_IN[unit])
        for duration in durations
        if (unit := duration["unit"].rpartition("/")[2]) in _MINUTES_IN
    ]
