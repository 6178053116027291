"""Works out which films of the catalogue some descriptions mean. It never guesses."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from common.batching import batched
from movies.catalogue.comparing import (
    differ_by_subtitle,
    have_different_directors,
    have_different_ids,
    have_same_id,
    title_keys,
    title_parts,
)
from movies.catalogue.descriptions import ID_FIELDS, FilmDescription
from movies.catalogue.index import current_index
from movies.models import Film

# Catalogues date a film by its festival, its home release or its release abroad.
YEARS_OF_DOUBT = 2
# A film that was held back goes by dates further apart. It takes two titles alike to suspect that.
YEARS_OF_DOUBT_WITH_TWO_TITLES = 5


@dataclass(frozen=True)
class Match:
    """The film if it is certain, or else candidates to ask about. With neither, it is missing."""

    film: Film | None = None
    candidates: tuple[Film, ...] = ()

    @property
    def is_missing(self) -> bool:
        return self.film is None and not self.candidates


def match_films(descriptions: Sequence[FilmDescription]) -> list[Match]:
    """One match for each description, in order.

    Pass a whole file at once: rows that are plainly different films never get the same one.
    """
    shelf = Shelf.near(descriptions)
    matches = {description: shelf.match(description) for description in set(descriptions)}
    claims = defaultdict(list)
    for description, match in matches.items():
        if match.film and not have_same_id(description, match.film):
            claims[match.film].append(description)
    for film, claimants in claims.items():
        if any(have_different_ids(claimants[0], other) for other in claimants[1:]):
            matches.update(dict.fromkeys(claimants, Match(candidates=(film,))))
    return [matches[description] for description in descriptions]


class Shelf:
    """Some films, saved or not, arranged for matching."""

    def __init__(self) -> None:
        self._by_id: defaultdict[tuple[str, Any], list[Film]] = defaultdict(list)
        self._by_title: defaultdict[str, list[Film]] = defaultdict(list)
        self._by_part: defaultdict[str, list[Film]] = defaultdict(list)

    @classmethod
    def near(cls, descriptions: Sequence[FilmDescription]) -> "Shelf":
        """Every film of the catalogue that shares an id or a title with one of the descriptions."""
        with current_index() as index:
            film_ids = index.keys.films(
                key for each in descriptions for key in title_keys(each) | title_parts(each)
            )
            film_ids |= index.parts.films(
                f"{each.year} {part}" for each in descriptions for part in title_parts(each)
            )
        films = {film.pk: film for film in _films_with("pk", film_ids)}
        shelf = cls()
        for field in ID_FIELDS:
            wanted = {getattr(description, field) for description in descriptions}
            wanted -= {"", None} | {getattr(film, field) for film in films.values() if film.checked}
            films |= {film.pk: film for film in _films_with(field, wanted)}
        for film_id in sorted(films):
            shelf.add(films[film_id])
        return shelf

    def add(self, film: Film) -> None:
        for film_id in _ids(film):
            self._by_id[film_id].append(film)
        for key in title_keys(film):
            self._by_title[key].append(film)
        if film.checked:
            for part in title_parts(film):
                self._by_part[part].append(film)

    def match(self, description: FilmDescription) -> Match:
        namesakes = _once_each(
            film for key in title_keys(description) for film in self._by_title.get(key, ())
        )
        with_id = [
            film
            for film in _once_each(f for key in _ids(description) for f in self._by_id.get(key, ()))
            if have_same_id(description, film)
        ]
        # An id that came from a member's file is believed only when the titles agree too.
        checked = [film for film in with_id if film.checked]
        named = [film for film in with_id if film in namesakes or not description.title]
        for films in (checked, named):
            if len(films) == 1:
                return Match(films[0])
        by_title = _match_by_year(description, namesakes)
        if with_id and not (by_title.film and by_title.film.checked and not checked):
            return Match(candidates=tuple(with_id))
        return self._match_by_part(description) if by_title.is_missing else by_title

    def _match_by_part(self, description: FilmDescription) -> Match:
        films = [film for part in title_parts(description) for film in self._by_part.get(part, ())]
        candidates = [
            film
            for film in _once_each(films)
            if differ_by_subtitle(description, film) and not have_different_ids(description, film)
        ]
        return Match(candidates=tuple(candidates))


def _match_by_year(description: FilmDescription, namesakes: list[Film]) -> Match:
    year = description.year
    near = [
        film
        for film in namesakes
        if not have_different_ids(description, film) and _is_near_in_time(description, film)
    ]
    possible = [film for film in near if not have_different_directors(description, film)]
    same_year = [film for film in possible if film.year == year and (year or len(near) == 1)]
    same_director = [
        film for film in same_year or possible if description.directors and film.directors
    ]
    for films in (same_year, same_director if year else []):
        if len(films) == 1:
            return Match(films[0])
    near.sort(key=lambda film: (film.year != year, -film.rating_count, -film.fame))
    return Match(candidates=tuple(near))


def _is_near_in_time(description: FilmDescription, film: Film) -> bool:
    if description.year is None or film.year is None:
        return True
    gap = abs(film.year - description.year)
    return gap <= YEARS_OF_DOUBT or (
        gap <= YEARS_OF_DOUBT_WITH_TWO_TITLES
        and len(title_keys(description) & title_keys(film)) > 1
    )


def _ids(film: Film | FilmDescription) -> list[tuple[str, Any]]:
    return [(field, value) for field in ID_FIELDS if (value := getattr(film, field))]


def _once_each(films: Iterable[Film]) -> list[Film]:
    return list({id(film): film for film in films}.values())  # Unsaved films cannot be hashed.


def _films_with(field: str, values: Iterable[Any]) -> Iterator[Film]:
    for batch in batched(values):
        yield from Film.objects.filter(**{f"{field}__in": batch})
