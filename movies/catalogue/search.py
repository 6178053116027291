"""Finds films by title, director and year, whatever the case, accents, articles and typos."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.index import TERM_FIELDS, FilmIndex, Terms, current_index, film_terms
from movies.catalogue.matching import title_keys
from movies.models import Film
from movies.titles import title_words, words

MAX_QUERY_LENGTH = 200
MAX_RESULTS = 120

_MAX_WORDS = 12


def search_films(query: str, limit: int = 10) -> list[Film]:
    """The best matches first."""
    return films_in_order(search_film_ids(query)[:limit])


def likely_duplicates(description: FilmDescription, limit: int = 5) -> list[Film]:
    """Films with nearly the same title, the nearest in year first."""
    keys = title_keys(description)
    found = search_films(description.title, 30) + search_films(description.original_title, 30)
    alike = [
        film
        for film in dict.fromkeys(found)
        if any(
            OSA.distance(key, other) <= _typos_allowed(key)
            for key in keys
            for other in title_keys(film)
        )
    ]
    alike.sort(key=lambda film: abs((film.year or 0) - (description.year or film.year or 0)))
    return alike[:limit]


def films_in_order(film_ids: Sequence[int]) -> list[Film]:
    films = Film.objects.in_bulk(film_ids)
    return [films[film_id] for film_id in film_ids if film_id in films]


def search_film_ids(query: str) -> list[int]:
    typed = title_words(query[:MAX_QUERY_LENGTH])
    if not typed:
        return []
    with current_index() as index:
        found = _Search.as_typed(index, typed).run(index)
        return found or _Search.with_typos(index, typed).run(index)


def film_ids_by_director(name: str) -> list[int]:
    wanted = words(name[:MAX_QUERY_LENGTH])
    if not wanted:
        return []
    with current_index() as index:
        film_ids = set.intersection(*(index.words.films([word]) for word in wanted))
    rows = Film.objects.filter(pk__in=film_ids).exclude(directors=[]).values_list("pk", "directors")
    return [film_id for film_id, directors in rows if wanted in map(words, directors)]


@dataclass
class _Search:
    """A film is found if a title starts with `key`, or if it has a spelling of every word."""

    typed: list[str]
    spellings: list[set[str]]
    forgives_typos: bool = False

    @classmethod
    def as_typed(cls, index: FilmIndex, typed: list[str]) -> "_Search":
        *finished, last = typed[:_MAX_WORDS]
        return cls(typed, [*({word} for word in finished), set(index.words.starting_with(last))])

    @classmethod
    def with_typos(cls, index: FilmIndex, typed: list[str]) -> "_Search":
        spellings = [
            {word, *index.words.near(word, _typos_allowed(word))}
            | set(index.words.starting_with(word) if len(word) > 2 or word == typed[-1] else [])
            for word in typed[:_MAX_WORDS]
        ]
        return cls(typed, spellings, forgives_typos=True)

    def run(self, index: FilmIndex) -> list[int]:
        key = "".join(self.typed)
        # The last word may be a year, as in "solaris 1972".
        whole_titles = {key, "".join(self.typed[:-1]) if self.typed[-1].isdigit() else key}
        misspelt = set(index.keys.near(key, _typos_allowed(key)) if self.forgives_typos else [])
        film_ids = set.intersection(*map(index.words.films, self.spellings))
        film_ids |= index.keys.films([*index.keys.starting_with(key), *misspelt])
        shortlist = _best_known(film_ids, index)
        shortlist += _best_known(film_ids & index.keys.films(whole_titles | misspelt), index)

        ranked = []
        rows = Film.objects.filter(pk__in=shortlist)
        for film_id, ratings, fame, *fields in rows.values_list(
            "pk", "rating_count", "fame", *TERM_FIELDS
        ):
            terms = film_terms(*fields)
            starts = any(title.startswith(key) for title in terms.keys)
            if starts or terms.keys & misspelt or self._has_every_word(terms):
                is_whole = bool(terms.keys & (whole_titles | misspelt))
                typos = (
                    min(OSA.distance(key, title) for title in terms.keys)
                    if is_whole and misspelt
                    else 0
                )
                is_known = bool(ratings or fame)
                ranked.append(
                    (not is_whole, not is_known, typos, not starts, -ratings, -fame, film_id)
                )
        return [rank[-1] for rank in sorted(ranked)[:MAX_RESULTS]]

    def _has_every_word(self, terms: Terms) -> bool:
        return all(terms.words & spellings for spellings in self.spellings)


def _typos_allowed(word: str) -> int:
    return 0 if len(word) < 4 or word.isdigit() else 1 if len(word) < 8 else 2


def _best_known(film_ids: set[int], index: FilmIndex) -> list[int]:
    famous = sorted(film_ids & index.fame.keys())
    famous.sort(key=index.fame.__getitem__, reverse=True)
    others = heapq.nsmallest(MAX_RESULTS - len(famous), film_ids.difference(famous))
    return famous[:MAX_RESULTS] + others
