"""The film history, in the tables that `movies.imports.reading.formats.OWN` reads back.

No id of this site is written and rows are ordered by their content, so that the same history
gives the same files on any site.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import Any, TypeVar

from accounts.models import Member
from movies.catalogue.tmdb_terms import publishable
from movies.genres import Genre
from movies.imports.reading.history import Kind
from movies.models import Entry, Film, ListItem, Mark, PrivateFilm, Rating, Review, Tag, Viewing
from movies.stars import as_stars

Cells = dict[str, Any]
T = TypeVar("T", Rating, Viewing, Review, Mark)

FILM = (
    *("Title", "Year", "Original title", "Directors", "Runtime", "Genres"),
    *("IMDb ID", "TMDB ID", "Letterboxd URI"),
)
SCORE = ("Stars", "Original score", "Original scale")


class MemberHistory:
    def __init__(self, member: Member) -> None:
        ratings, viewings, reviews, marks = (
            list(member.ratings.all()),
            list(member.viewings.all()),
            list(member.reviews.all()),
            list(member.marks.all()),
        )
        self.lists = list(member.filmlists.order_by("posted_at", "pk"))
        self.items: defaultdict[int, list[ListItem]] = defaultdict(list)
        for item in ListItem.objects.filter(film_list__member=member).order_by("position", "pk"):
            self.items[item.film_list_id].append(item)
        self.tags: defaultdict[int, list[str]] = defaultdict(list)
        for viewing_id, name in Tag.objects.filter(viewing__member=member).values_list(
            "viewing", "name"
        ):
            self.tags[viewing_id].append(name)

        switches = list(member.private_films.filter(scope=PrivateFilm.Scope.FILM))

        everything: Iterator[Any] = chain(
            ratings, viewings, reviews, marks, switches, *self.items.values()
        )
        self.films = Film.objects.in_bulk({entry.film_id for entry in everything})
        self._film_cells = {film_id: _film_cells(film) for film_id, film in self.films.items()}
        self._film_order = {
            film_id: ([str(cell) for cell in cells.values()], film_id)
            for film_id, cells in self._film_cells.items()
        }
        self.ratings = self._in_order(ratings)
        self.viewings = self._in_order(viewings)
        self.reviews = self._in_order(reviews)
        self.marks = sorted(self._in_order(marks), key=lambda mark: mark.kind)
        self.private_film_ids = sorted(
            (switch.film_id for switch in switches), key=self._film_order.__getitem__
        )

    def _in_order(self, entries: list[T]) -> list[T]:
        return sorted(
            entries, key=lambda each: (self._film_order[each.film_id], each.posted_at, each.pk)
        )

    def tags_of(self, viewing: Viewing) -> str:
        return ", ".join(sorted(self.tags[viewing.pk]))

    def tables(self) -> Iterator[tuple[str, tuple[str, ...], list[Cells]]]:
        """Each file's name, columns and rows."""
        yield (
            "ratings.csv",
            _columns(*SCORE),
            [self._cells(each) | _score(each) | {"Date": each.given_at} for each in self.ratings],
        )
        numbers: dict[int | None, int] = {each.pk: n for n, each in enumerate(self.viewings, 1)}
        yield (
            "viewings.csv",
            _columns("Watched on", *SCORE, "Rewatch", "Tags", "Viewing"),
            [
                self._cells(each)
                | _score(each)
                | {"Watched on": each.watched_on, "Rewatch": each.rewatch}
                | {"Tags": self.tags_of(each), "Viewing": numbers[each.pk]}
                for each in self.viewings
            ],
        )
        yield (
            "reviews.csv",
            _columns("Review", "Spoiler", "Viewing"),
            [
                self._cells(each)
                | {"Review": each.text, "Spoiler": each.spoiler}
                | {"Viewing": numbers.get(each.viewing_id)}
                for each in self.reviews
            ],
        )
        yield (
            "marks.csv",
            _columns("Mark"),
            [self._cells(mark) | {"Mark": mark.kind} for mark in self.marks]
            + [
                self._film_cells[film_id] | {"Mark": Kind.ONLY_ME.value, "Only me": True}
                for film_id in self.private_film_ids
            ],
        )
        yield (
            "lists.csv",
            ("Date", "List", "Name", "Description", "Only me"),
            [
                _entry(each) | {"List": number, "Name": each.title, "Description": each.description}
                for number, each in enumerate(self.lists, 1)
            ],
        )
        yield (
            "list-entries.csv",
            ("List", "Position", *FILM[:2], "Note", *FILM[2:]),
            [
                self._film_cells[item.film_id]
                | {"List": number, "Position": place, "Note": item.note}
                for number, each in enumerate(self.lists, 1)
                for place, item in enumerate(self.items[each.pk], 1)
            ],
        )

    def _cells(self, entry: T) -> Cells:
        return self._film_cells[entry.film_id] | _entry(entry)


def _columns(*particular: str) -> tuple[str, ...]:
    return ("Date", *FILM[:2], *particular, "Only me", *FILM[2:])


def _entry(entry: Entry) -> Cells:
    return {"Date": entry.posted_at, "Only me": entry.only_me}


def _film_cells(film: Film) -> Cells:
    own = publishable(film)
    genres = "; ".join(genre.english_name for genre in Genre(own.genre_mask))
    facts = (own.title, own.year, own.original_title, "; ".join(own.directors), own.runtime, genres)
    return dict(zip(FILM, (*facts, film.imdb_id, film.tmdb_id, film.letterboxd_uri), strict=True))


def _score(entry: Rating | Viewing) -> Cells:
    stars = as_stars(entry.half_stars) if entry.half_stars else None
    return dict(zip(SCORE, (stars, entry.original_score, entry.original_scale), strict=True))
