"""Each process's index of film titles and directors.

It is in memory because the two databases have no common way to ignore accents or forgive typos.
It holds private films and never hears of a deletion, so readers check its ids against the rows.
"""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any, NamedTuple

from django.db.models import QuerySet

from common.folding import words
from common.prepared import prepared
from movies.catalogue.postings import Postings
from movies.catalogue.wording import has_article, wordings
from movies.models import Film
from movies.titles import matching_terms, part_keys, title_words

_REVISIONS_REMEMBERED = 8
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_FIELDS = ("title", "original_title", "other_titles", "local_titles", "directors", "series", "year")


class Terms(NamedTuple):
    """What a film can be found by. No term holds a line break or a tab."""

    keys: set[str]  # Whole titles.
    words: set[str]
    part_keys: set[str]  # What comes before or after the colon of a title with a subtitle.
    for_matching: set[str]
    series: set[str]


def _read_film(
    title: str,
    original_title: str,
    other_titles: list[str],
    local_titles: dict[str, str],
    directors: list[str],
    series: str,
    year: int | None,
) -> tuple[list[str], Terms]:
    """What `FilmIndex.main_title` needs, and the film's terms."""
    others = {original_title, *other_titles, *local_titles.values()} - {"", title}
    others.add(local_titles.get("de", "").lower().translate(_UMLAUTS))
    main = wordings(title_words(title))
    titles = main + [each for name in others if name for each in wordings(title_words(name))]
    after_elision = [words(name[2:]) for name in (title, *others) if name[1:2] == "'"]  # L'Eclisse
    series_words = title_words(series) if series else []
    about = [*map(words, directors), series_words, [str(year)] if year else []]
    return ["the" if has_article(title) else "", *map(" ".join, main)], Terms(
        keys=set(map("".join, titles + after_elision)) - {""},
        words=set(chain(*titles, *after_elision, *about)),
        part_keys=part_keys(title).union(*map(part_keys, others)) - {""},
        for_matching=set(matching_terms([title, original_title, *other_titles], year)),
        series={"".join(series_words)} - {""},
    )


def _rows() -> QuerySet[Film, tuple[Any, ...]]:
    return Film.objects.order_by("revision").values_list("revision", "pk", "fame", *_FIELDS)


@prepared
def _revisions_from(revision: int) -> QuerySet[Film, int]:
    revisions = Film.objects.order_by("revision").values_list("revision", flat=True)
    return revisions.filter(revision__gte=revision)


class FilmIndex:
    def __init__(self) -> None:
        self._clear()

    def _clear(self) -> None:
        self.keys = Postings()
        self.words = Postings()
        self.part_keys = Postings()
        self.parts = Postings()  # For the matcher: see `matching_terms`.
        self.series = Postings()
        self.fame: dict[int, int] = {}  # Of the films that have any.
        self.series_years: dict[int, int] = {}  # Of the films that are in a series.
        # Each film's main title and terms, packed into one string to save memory.
        self._packed: dict[int, bytes] = {}
        self._revisions: list[int] = []  # The last few that were read.

    def main_title(self, film_id: int) -> tuple[bool, list[str]]:
        """Whether the title that the site shows starts with an article, and its wordings."""
        article, *titles = self._packed[film_id].partition(b"\n")[0].decode().split("\t")
        return bool(article), titles

    def catch_up(self) -> None:
        recent = _revisions_from(self._revisions[0]) if self._revisions else []
        if set(recent).isdisjoint(self._revisions):
            # No film is as it was last seen, so the catalogue may have been replaced, by a restore.
            self._clear()
            self._read(_rows().iterator())
        elif not set(recent).issubset(self._revisions):
            self._read(_rows().filter(revision__gte=self._revisions[0]).iterator())

    def _read(self, rows: Iterable[tuple[Any, ...]]) -> None:
        revisions = []
        for revision, film_id, fame, *fields in rows:
            revisions.append(revision)
            if revision in self._revisions:
                continue
            main, terms = _read_film(*fields)
            self._replace_terms(film_id, main, terms)
            if fame or film_id in self.fame:
                self.fame[film_id] = fame
            if terms.series and fields[-1]:
                self.series_years[film_id] = fields[-1]
        self._revisions = revisions[-_REVISIONS_REMEMBERED:]

    def _replace_terms(self, film_id: int, main: list[str], terms: Terms) -> None:
        all_postings = (self.keys, self.words, self.part_keys, self.parts, self.series)
        lines = self._packed.get(film_id, b"\n" * len(terms)).decode().split("\n")[1:]
        for postings, new, line in zip(all_postings, terms, lines, strict=True):
            if line:
                old = set(line.split("\t"))
                postings.remove(old - new, film_id)
                postings.add(new - old, film_id)
            elif new:
                postings.add(new, film_id)
        self._packed[film_id] = "\n".join(map("\t".join, (main, *terms))).encode()


_index = FilmIndex()
_lock = threading.Lock()


@contextmanager
def current_index() -> Iterator[FilmIndex]:
    """The index, brought up to date. That takes one query when no film has changed."""
    with _lock:
        _index.catch_up()
        yield _index
