"""Finds films by title, director and year, whatever the case, accents, articles and typos."""

import heapq
from collections.abc import Sequence

from django.db.models import QuerySet
from rapidfuzz.distance import OSA

from common.folding import words
from common.prepared import id_list, prepared
from movies.catalogue.comparing import title_keys
from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.index import TERM_FIELDS, FilmIndex, Terms, current_index, film_terms
from movies.models import Film
from movies.titles import ENGLISH_ARTICLES, title_words

MAX_QUERY_LENGTH = 200
MAX_RESULTS = 120

_MAX_WORDS = 12
_STANDING = ("pk", "rating_count", "fame")
_SHORTEST_MISSPELT_START = 5
_NUMERALS = zip(
    ["2", "3", "4", "5", "6", "7", "8", "9", "10"],
    ["ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"],
    ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"],
    strict=True,
)
_SAME_NUMBER = {word: spellings for spellings in _NUMERALS for word in spellings}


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
    films = {film.pk: film for film in _films(film_ids)} if film_ids else {}
    return [films[film_id] for film_id in film_ids if film_id in films]


@prepared
def _films(film_ids: Sequence[int]) -> QuerySet[Film]:
    return Film.objects.filter(pk__in=film_ids)


def search_film_ids(query: str) -> list[int]:
    typed = title_words(query[:MAX_QUERY_LENGTH])
    if not typed:
        return []
    with current_index() as index:
        search = _Search(index, typed)
        for forgive_more in (search.allow_typos, search.allow_typo_in_unfinished_word):
            if found := search.run():
                return found
            forgive_more()
        return search.run()


def film_ids_by_director(name: str) -> list[int]:
    wanted = words(name[:MAX_QUERY_LENGTH])
    if not wanted:
        return []
    with current_index() as index:
        film_ids = set.intersection(*(index.words.films([word]) for word in wanted))
    rows = Film.objects.filter(pk__in=film_ids).exclude(directors=[]).values_list("pk", "directors")
    return [film_id for film_id, directors in rows if wanted in map(words, directors)]


class _Search:
    """Finds films whose title starts with what was typed, or that have a spelling of every word."""

    def __init__(self, index: FilmIndex, typed: list[str]) -> None:
        self.index = index
        self.key = "".join(typed)
        self.typed = ([word for word in typed if word not in ENGLISH_ARTICLES] or typed)[
            :_MAX_WORDS
        ]
        numbers = _SAME_NUMBER if len(self.typed) > 1 else {}
        self.spellings = [{word, *numbers.get(word, ())} for word in self.typed]
        self.spellings[-1].update(index.words.starting_with(self.typed[-1]))
        # The last word may be a year, as in "solaris 1972".
        ends_in_year = len(typed[-1]) == 4 and typed[-1].isdigit()
        self.whole_titles = {self.key, "".join(typed[:-1]) if ends_in_year else self.key}
        self.misspelt_titles: set[str] = set()

    def allow_typos(self) -> None:
        shortest = 3 if len(self.typed) > 1 else 4  # Among other words, even "teh" is plain enough.
        for word, spellings in zip(self.typed, self.spellings, strict=True):
            spellings.update(self.index.words.near(word, _typos_allowed(word, shortest)))
            if len(word) >= shortest:
                spellings.update(self.index.words.starting_with(word))
        self.misspelt_titles.update(self.index.keys.near(self.key, _typos_allowed(self.key)))
        self.whole_titles |= self.misspelt_titles

    def allow_typo_in_unfinished_word(self) -> None:
        last = self.typed[-1]
        if _typos_allowed(last, _SHORTEST_MISSPELT_START):
            self.spellings[-1].update(self.index.words.starting_nearly_with(last))

    def run(self) -> list[int]:
        index = self.index
        film_ids = set.intersection(*map(index.words.films, self.spellings))
        film_ids |= index.keys.films(self.misspelt_titles)
        if len(self.key) > 1:  # A title that starts with one letter has been found by its words.
            film_ids |= index.keys.films(index.keys.starting_with(self.key))
        shortlist = _best_known(film_ids, index)
        shortlist += _best_known(film_ids & index.keys.films(self.whole_titles), index)
        films = Film.objects.filter(pk__in=id_list(shortlist))
        ranked = sorted(
            (self._rank(terms, is_known=bool(ratings or fame)), -ratings, -fame, pk)
            for pk, ratings, fame, *fields in films.values_list(*_STANDING, *TERM_FIELDS)
            if self._finds(terms := film_terms(*fields))
        )
        return [row[-1] for row in ranked[:MAX_RESULTS]]

    def _finds(self, terms: Terms) -> bool:
        return (
            self._starts(terms)
            or bool(terms.keys & self.misspelt_titles)
            or all(terms.words & spellings for spellings in self.spellings)
        )

    def _rank(self, terms: Terms, *, is_known: bool) -> tuple[int, ...]:
        """Lower is better."""
        is_whole = bool(terms.keys & self.whole_titles)
        words_altered = sum(word not in terms.words for word in self.typed)
        return (not is_whole, not is_known, not self._starts(terms), words_altered)

    def _starts(self, terms: Terms) -> bool:
        return any(key.startswith(self.key) for key in terms.keys)


def _typos_allowed(word: str, shortest: int = 4) -> int:
    return 0 if len(word) < shortest or word.isdigit() else 1 if len(word) < 8 else 2


def _best_known(film_ids: set[int], index: FilmIndex) -> list[int]:
    famous = sorted(film_ids & index.fame.keys())
    famous.sort(key=index.fame.__getitem__, reverse=True)
    others = heapq.nsmallest(MAX_RESULTS - len(famous), film_ids.difference(famous))
    return famous[:MAX_RESULTS] + others
