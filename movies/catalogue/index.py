"""Each process's index of film titles and directors.

It is in memory because the two databases have no common way to ignore accents or forgive typos.
It only suggests films. Entries are never removed, so readers check suggestions against the rows.
"""

import threading
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from common.folding import words
from movies.models import Film
from movies.titles import matching_terms, title_words

_REVISIONS_REMEMBERED = 8
_LAST_CHARACTER = chr(0x10FFFF)


class Terms(NamedTuple):
    """What a film can be found by."""

    keys: set[str]
    words: set[str]


TERM_FIELDS = ("title", "original_title", "other_titles", "directors", "year")


def film_terms(
    title: str, original_title: str, other_titles: list[str], directors: list[str], year: int | None
) -> Terms:
    names = [name for name in (title, original_title, *other_titles) if name]
    titles = [title_words(name) for name in names]
    after_elision = [words(name[2:]) for name in names if name[1:2] == "'"]  # L'Avventura
    found_by = set(
        chain(*titles, *after_elision, *map(words, directors), [str(year)] if year else [])
    )
    return Terms({"".join(name) for name in titles}, found_by)


class Postings:
    """The films of each term."""

    def __init__(self) -> None:
        self._films: dict[str, list[int]] = {}
        self._in_order: list[str] = []
        self._is_sorted = True
        self._of_length: defaultdict[int, list[str]] = defaultdict(list)

    def add(self, terms: Iterable[str], film_id: int) -> None:
        for term in terms:
            if term in self._films:
                self._films[term].append(film_id)
            else:
                self._films[term] = [film_id]
                self._in_order.append(term)
                self._of_length[len(term)].append(term)
                self._is_sorted = False

    def films(self, terms: Iterable[str]) -> set[int]:
        return set(chain.from_iterable(filter(None, map(self._films.get, terms))))

    def starting_with(self, prefix: str) -> list[str]:
        if not self._is_sorted:
            self._in_order.sort()
            self._is_sorted = True
        terms = self._in_order
        return terms[bisect_left(terms, prefix) : bisect_left(terms, prefix + _LAST_CHARACTER)]

    def starting_nearly_with(self, prefix: str) -> list[str]:
        """Terms that start with the prefix but for one typo after its first letter."""
        terms = self.starting_with(prefix[0])
        return [
            terms[place]
            for length in range(len(prefix) - 1, len(prefix) + 2)
            for place in _within(1, prefix, [term[:length] for term in terms])
        ]

    def near(self, term: str, typos: int) -> list[str]:
        """Terms within so many letters added, dropped, changed or swapped."""
        lengths = range(len(term) - typos, len(term) + typos + 1)
        groups = (self._of_length[length] for length in lengths)
        return [terms[place] for terms in groups for place in _within(typos, term, terms)]


def _within(typos: int, typed: str, terms: list[str]) -> list[int]:
    found = process.extract(typed, terms, scorer=OSA.distance, score_cutoff=typos, limit=None)
    return [place for _, _, place in found]


class FilmIndex:
    def __init__(self) -> None:
        self._clear()

    def _clear(self) -> None:
        self.keys = Postings()
        self.words = Postings()
        self.parts = Postings()  # For the matcher: see `matching_terms`.
        self.fame: dict[int, int] = {}  # Of the films that have any.
        self._revisions: list[int] = []  # The last few that were read.

    def catch_up(self) -> None:
        films = Film.objects.order_by("revision").values_list(
            "revision", "pk", "fame", *TERM_FIELDS
        )
        if self._revisions:
            recent = list(films.filter(revision__gte=self._revisions[0]))
            if any(row[0] in self._revisions for row in recent):
                self._read(recent)
                return
        # No film is as it was last seen, so the catalogue may have been replaced, by a restore say.
        self._clear()
        self._read(films.iterator())

    def _read(self, rows: Iterable[tuple[Any, ...]]) -> None:
        revisions = []
        for revision, film_id, fame, *fields in rows:
            revisions.append(revision)
            if revision not in self._revisions:
                terms = film_terms(*fields)
                self.keys.add(terms.keys, film_id)
                self.words.add(terms.words, film_id)
                self.parts.add(matching_terms([*fields[:2], *fields[2]], fields[-1]), film_id)
                if fame:
                    self.fame[film_id] = fame
        self._revisions = revisions[-_REVISIONS_REMEMBERED:]


_index = FilmIndex()
_lock = threading.Lock()


@contextmanager
def current_index() -> Iterator[FilmIndex]:
    """The index, brought up to date by one query."""
    with _lock:
        _index.catch_up()
        yield _index
