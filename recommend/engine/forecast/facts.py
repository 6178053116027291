"""What is known of films before anyone rates them."""

import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from recommend.engine.arrays import Floats, Grades, Ids, Mask, positions

GENRES = 24  # bits of a genre mask
TRAITS = 8
# Eras overlap, so that a liking for 1975 says something about 1985.
ERAS = np.array([1940, 1965, 1985, 2000, 2015])
ERA_WIDTH = 13

# The columns of `Facts.features`.
OF_GENRES = slice(0, GENRES)
OF_TRAITS = slice(GENRES, GENRES + TRAITS)
OF_ERAS = slice(OF_TRAITS.stop, OF_TRAITS.stop + len(ERAS))
REACH, ACCLAIM, UNLABELLED, FEATURES = range(OF_ERAS.stop, OF_ERAS.stop + 4)

YEARS = np.arange(1870, 2101)
_ERAS_OF_YEARS = np.exp(-(((YEARS.clip(ERAS[0], ERAS[-1])[:, None] - ERAS) / ERA_WIDTH) ** 2))
_ERAS_OF_YEARS[0] = 0  # An unknown year is clipped to the first.


class Labels(NamedTuple):
    """The starter catalogue's model-labelled estimates."""

    reach: int = 0  # 1 to 99: how widely seen. 0 for a film with no labels
    acclaim: int = 0  # 1 to 99: how well liked
    traits: Sequence[int] = (0,) * TRAITS  # each 0 to 9
    series: str = ""


class FilmRow(NamedTuple):
    film: int
    year: int | None = None
    genre_mask: int = 0
    director: str = ""
    labels: Labels = Labels()


class Facts(NamedTuple):
    """Each array but `films` has one row more than it: the last stands for any other film."""

    films: Ids  # ascending
    years: NDArray[np.int16]  # 0 where unknown, as in the other columns
    genres: NDArray[np.uint32]
    directors: NDArray[np.uint32]  # checksums of names
    series: NDArray[np.uint32]
    reach: Grades
    acclaim: Grades
    traits: Grades

    @classmethod
    def of(cls, films: Iterable[FilmRow]) -> Self:
        rows = [*sorted(films, key=lambda row: row.film), FilmRow(0)]
        return cls(
            np.array([row.film for row in rows[:-1]], np.int64),
            np.array([row.year or 0 for row in rows], np.int16),
            np.array([row.genre_mask for row in rows], np.uint32),
            _checksums(row.director for row in rows),
            _checksums(row.labels.series for row in rows),
            np.array([row.labels.reach for row in rows], np.uint8),
            np.array([row.labels.acclaim for row in rows], np.uint8),
            np.array([row.labels.traits for row in rows], np.uint8),
        )

    def about(self, films: Ids) -> "Facts":
        """These films' rows, in the order asked for, with no spare row."""
        rows = positions(self.films, films)
        return Facts(films, *(column[rows] for column in self[1:]))  # type: ignore[arg-type]

    @property
    def is_labelled(self) -> Mask:
        return self.reach > 0

    @property
    def year_rows(self) -> Ids:
        """Places in `YEARS`."""
        rows: Ids = np.minimum(np.maximum(self.years - YEARS[0], 0), len(YEARS) - 1)
        return rows

    def features(self) -> Floats:
        """A row of numbers for each film, each within about 1 of 0. What is unknown is 0."""
        labelled = self.is_labelled
        table = np.empty((len(labelled), FEATURES))
        table[:, OF_GENRES] = self.genres[:, None] >> np.arange(GENRES, dtype=np.uint32) & 1
        table[:, OF_TRAITS] = (self.traits - 4.5) * (labelled / 4.5)[:, None]
        table[:, OF_ERAS] = _ERAS_OF_YEARS[self.year_rows]
        table[:, REACH] = (self.reach - 45.0) / 40 * labelled
        table[:, ACCLAIM] = (self.acclaim - 70.0) / 30 * labelled
        table[:, UNLABELLED] = ~labelled & (self.years > 0)
        return table


def same_group(these: NDArray[np.uint32], those: NDArray[np.uint32]) -> Mask:
    """For each pair of films, whether they share a known director, or series."""
    same: Mask = (these[:, None] == those) & (those > 0)
    return same


def _checksums(names: Iterable[str]) -> NDArray[np.uint32]:
    return np.array([zlib.crc32(name.casefold().encode()) for name in names], np.uint32)


NO_FACTS = Facts.of([])
