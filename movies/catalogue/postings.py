"""An inverted index from terms to films, with look-ups by prefix and by near spelling."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

_LAST_CHARACTER = chr(0x10FFFF)


class Postings:
    def __init__(self) -> None:
        # Most terms have one film, and a list for each would double the memory.
        self._films: dict[str, int | list[int]] = {}
        self._in_order: list[str] = []
        self._is_sorted = True
        self._by_first_letter: defaultdict[tuple[int, str], list[str]] = defaultdict(list)
        self._by_last_letter: defaultdict[tuple[int, str], list[str]] = defaultdict(list)

    def add(self, terms: Iterable[str], film_id: int) -> None:
        for term in terms:
            films = self._films.get(term)
            if films is None:
                self._films[term] = film_id
                self._in_order.append(term)
                self._by_first_letter[len(term), term[:1]].append(term)
                self._by_last_letter[len(term), term[-1:]].append(term)
                self._is_sorted = False
            elif isinstance(films, list):
                films.append(film_id)
            else:
                self._films[term] = [films, film_id]

    def remove(self, terms: Iterable[str], film_id: int) -> None:
        for term in terms:
            self._films[term] = list(self.films([term]) - {film_id})

    def films(self, terms: Iterable[str]) -> set[int]:
        found: set[int] = set()
        for films in map(self._films.get, terms):
            if isinstance(films, list):
                found.update(films)
            elif films is not None:
                found.add(films)
        return found

    def starting_with(self, prefix: str) -> list[str]:
        if not self._is_sorted:
            self._in_order.sort()
            self._is_sorted = True
        terms = self._in_order
        return terms[bisect_left(terms, prefix) : bisect_left(terms, prefix + _LAST_CHARACTER)]

    def starting_nearly_with(self, prefix: str) -> list[str]:
        """Terms that start with the prefix but for one typo after its first two letters."""
        terms = self.starting_with(prefix[:2])
        return [
            terms[place]
            for length in range(len(prefix) - 1, len(prefix) + 2)
            for place in _within(1, prefix, [term[:length] for term in terms])
        ]

    def near(self, term: str, typos: int) -> list[str]:
        """Terms within so many letters added, dropped, changed or swapped.

        The first letter or the last must be right, which leaves a sixth of the terms to compare.
        """
        terms: list[str] = []
        for length in range(len(term) - typos, len(term) + typos + 1):
            terms += self._by_first_letter.get((length, term[:1]), ())
            terms += self._by_last_letter.get((length, term[-1:]), ())
        return list(dict.fromkeys(terms[place] for place in _within(typos, term, terms)))


def _within(typos: int, typed: str, terms: list[str]) -> list[int]:
    found = process.extract(typed, terms, scorer=OSA.distance, score_cutoff=typos, limit=None)
    return [place for _, _, place in found]
