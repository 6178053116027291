"""The one matcher: which films of the catalogue some descriptions mean.

Imports, loads, the add form and the list of duplicates all use it. `comparing` weighs each pair.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from django.db.models import QuerySet

from accounts.models import Member
from common.batching import batched
from common.folding import words
from movies.catalogue.comparing import (
    Evidence,
    Likeness,
    bear_each_other_out,
    compare,
    have_different_ids,
    have_same_id,
    typos_allowed,
)
from movies.catalogue.descriptions import ID_FIELDS, FilmDescription
from movies.catalogue.index import FilmIndex, current_index
from movies.models import Film

# The films that one row may be, with the evidence for each.
Verdicts = dict[Evidence, Likeness]


@dataclass(frozen=True)
class Match:
    """The film if it is certain, or else candidates to ask about. With neither, it is missing."""

    film: Film | None = None
    candidates: tuple[Film, ...] = ()

    @property
    def is_missing(self) -> bool:
        return self.film is None and not self.candidates


def match_films(
    descriptions: Sequence[FilmDescription], member: Member | None = None
) -> list[Match]:
    """One match for each of a member's rows, among the films that they can see.

    Pass a whole file at once: rows that are plainly different films never get the same one.
    """
    rows = {description: Evidence(description) for description in descriptions}
    films = Film.objects.visible_to(member) if member else Film.objects.public()
    matches = dict(zip(rows, _decide(weigh(rows.values(), films)), strict=True))
    return [matches[description] for description in descriptions]


def match_unasked(
    descriptions: Sequence[FilmDescription], *, from_source: bool = False
) -> list[Match]:
    """For a write with nobody to ask, which wants only what is certain. It finds private films."""
    rows = {each: Evidence(each, checked=from_source) for each in descriptions}
    verdicts = weigh(rows.values(), Film.objects.all(), widely=False)
    matches = dict(zip(rows, _decide(verdicts), strict=True))
    return [matches[description] for description in descriptions]


def similar_films(description: FilmDescription, member: Member, limit: int = 5) -> list[Film]:
    """Every film that the description may mean, the likeliest first."""
    (verdicts,) = weigh([Evidence(description)], Film.objects.visible_to(member)).values()
    return list(_likeliest_first(verdicts)[:limit])


def which_is(film: Film, offered: Sequence[FilmDescription]) -> FilmDescription | None:
    """Of a source's descriptions, the one that is certainly of this film."""
    ours = Evidence(film)
    rows = [Evidence(description, checked=True) for description in dict.fromkeys(offered)]
    verdicts = {row: likeness for row in rows if (likeness := compare(row, ours))}
    best = _winner(verdicts)
    if best is None:
        return None
    found = cast(FilmDescription, best.subject)
    # A source's facts outrank a member's, so one false id would replace the whole film. A second
    # id bears nothing out, since a row with a false one has usually copied both.
    without_ids = Evidence(replace(found, imdb_id="", tmdb_id=None), checked=True)
    if verdicts[best] == Likeness.ID_AND_YEAR and not bear_each_other_out(without_ids, ours):
        return None
    return found


def weigh(
    rows: Iterable[Evidence],
    films: QuerySet[Film],
    *,
    widely: bool = True,
    besides: Mapping[Evidence, Film] | None = None,
) -> dict[Evidence, Verdicts]:
    """Compares each row with those of the films that share an id or a title with it.

    `widely` also looks for subtitles, typos and directors, for a row that has no certain film.
    `besides` gives the film that a row describes, which is left out.
    """
    rows = list(rows)
    with current_index() as index:
        near = {row: _by_title(index, row) for row in rows}
    known = {film.pk: Evidence(film) for film in _having(films, "pk", set().union(*near.values()))}
    for name in ID_FIELDS:
        holders = {each.ids[name]: pk for pk, each in known.items() if name in each.ids}
        wanted = {row.ids[name] for row in rows if name in row.ids}
        for film in _having(films, name, wanted - holders.keys()):
            known[film.pk], holders[getattr(film, name)] = Evidence(film), film.pk
        for row in rows:
            if row.ids.get(name) in holders:
                near[row].add(holders[row.ids[name]])

    def verdicts_of(row: Evidence) -> Verdicts:
        film_ids = {pk for pk in near[row] if pk in known} - (
            {besides[row].pk} if besides else set()
        )
        return {known[pk]: each for pk in sorted(film_ids) if (each := compare(row, known[pk]))}

    verdicts = {row: verdicts_of(row) for row in rows}
    unsure = [row for row in rows if widely and not _winner(verdicts[row])]
    for batch in batched(unsure, 100):  # In batches, because searches wait for the index.
        with current_index() as index:
            near |= {row: near[row] | _by_likeness(index, row) for row in batch}
    more = set().union(*(near[row] for row in unsure)) - known.keys()
    known |= {film.pk: Evidence(film) for film in _having(films, "pk", more)}
    return verdicts | {row: verdicts_of(row) for row in unsure}


def _by_title(index: FilmIndex, row: Evidence) -> set[int]:
    keys = row.keys | row.loose_keys
    return index.keys.films(keys) | index.parts.films(keys)


def _by_likeness(index: FilmIndex, row: Evidence) -> set[int]:
    parts: set[str] = set().union(*row.parts)
    found = index.keys.films(parts)
    found |= index.parts.films(f"{year} {part}" for year in row.years for part in parts)
    if key := min(row.keys, key=len, default=""):
        found |= index.keys.films(index.keys.near(key, typos_allowed(key)))
    if row.subject.runtime and row.subject.year:
        for name in row.subject.directors[:1]:
            terms = [*words(name), str(row.subject.year)]
            found |= set.intersection(*(index.words.films([term]) for term in terms))
    return found


def _having(films: QuerySet[Film], field: str, values: Iterable[Any]) -> Iterator[Film]:
    for batch in batched(values):
        yield from films.filter(**{f"{field}__in": batch})


def _decide(verdicts: dict[Evidence, Verdicts]) -> Iterator[Match]:
    """Of different rows that may be one film, only a clear winner gets it."""
    rivals: defaultdict[Evidence, Verdicts] = defaultdict(dict)
    for row, films in verdicts.items():
        winner = _winner(films)
        for film in [winner] if winner else films:
            rivals[film][row] = films[film]
    for row, films in verdicts.items():
        for film, likeness in list(films.items()):
            others = [each for other, each in rivals[film].items() if _are_two(row, other, film)]
            if not others or have_same_id(row, film):
                continue
            if max(others) > max(likeness, Likeness.LIKELY) and row.ids:
                del films[film]
            elif max(others) >= likeness or likeness == Likeness.LIKELY:
                films[film] = Likeness.POSSIBLE
        winner = _winner(films)
        yield Match(winner.film) if winner else Match(candidates=_likeliest_first(films))


def _are_two(row: Evidence, other: Evidence, film: Evidence) -> bool:
    if have_different_ids(row, other):
        return True
    return bool(not film.years and row.years and other.years and row.years != other.years)


def _winner(verdicts: Verdicts) -> Evidence | None:
    best = max(verdicts.values(), default=Likeness.DIFFERENT)
    if best == Likeness.LIKELY:
        return next(iter(verdicts)) if len(verdicts) == 1 else None
    if best in (Likeness.TITLE_AND_YEAR, Likeness.CHECKED_TITLE_AND_YEAR):
        leaders = [each for each in verdicts if verdicts[each] >= Likeness.TITLE_AND_YEAR]
    else:
        leaders = [each for each in verdicts if verdicts[each] == best > Likeness.LIKELY]
    return leaders[0] if len(leaders) == 1 else None


def _likeliest_first(verdicts: Verdicts) -> tuple[Film, ...]:
    def order(each: Evidence) -> tuple[int, ...]:
        return -verdicts[each], -each.film.rating_count, -each.subject.fame

    return tuple(each.film for each in sorted(verdicts, key=order))
