"""Reads a MovieLens `ratings.csv` as a stream, into nine bytes a rating."""

import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from .arrays import Ratings, distinct
from .dataset import DatasetError, filled_lines, read_batches, require

HEADING = "userId,movieId,rating"
MOST_RATINGS = 50_000_000
MOST_BYTES = 2_000_000_000
MOST_FILMS = 300_000
MAX_ID = 2**31 - 1

_ROW = np.dtype([("person", np.int64), ("film", np.int64), ("score", np.float64)])


def read_ratings(
    path: Path | zipfile.Path, mapping: Sequence[int], progress: Callable[[float], None]
) -> Ratings:
    """`mapping` has the half stars for each score from 0.5 to 5. Ids are of 32 bits."""
    half_stars, done = np.array([0, *mapping], np.uint8), 0
    size = path.stat().st_size if isinstance(path, Path) else path.root.getinfo(path.at).file_size
    require(size <= MOST_BYTES, f"{path} is over {MOST_BYTES // 10**9} GB.")
    with path.open("r", encoding="utf-8-sig", errors="replace") as file:
        require(file.read(len(HEADING)) == HEADING, f"{path} must start with {HEADING}.")

    def parse(lines: list[str]) -> tuple[int, tuple[Any, ...]]:
        rows = _parse(lines[1:] if lines[0].startswith(HEADING) else lines)
        ids = (rows[name].astype(np.int32) for name in ("person", "film"))
        return sum(map(len, lines)), (*ids, half_stars[(rows["score"] * 2).astype(np.uint8)])

    # Pages that are never written to take no memory, so this costs only what the file holds.
    room = min(MOST_RATINGS, size // len("1,1,1"))
    table: list[Any] = [np.empty(room, kind) for kind in (np.int32, np.int32, np.uint8)]
    count = 0
    for length, columns in read_batches(path, parse):
        end = count + len(columns[0])
        require(end <= room, f"{path} has over {MOST_RATINGS:,} ratings.")
        for column, values in zip(table, columns, strict=True):
            column[count:end] = values
        count, done = end, done + length
        progress(min(done / size, 1))
    require(count, f"{path} has no ratings.")
    ratings = Ratings(*(column[:count] for column in table))
    require(len(distinct(ratings.films)) <= MOST_FILMS, f"{path} has over {MOST_FILMS:,} films.")
    return ratings


def _parse(lines: list[str]) -> Any:
    if not (lines := filled_lines(lines)):
        return np.empty(0, _ROW)
    try:
        rows = np.loadtxt(lines, _ROW, comments=None, delimiter=",", usecols=(0, 1, 2), ndmin=1)
    except ValueError:
        raise DatasetError(f"expected {HEADING}: two whole numbers and a score") from None
    for ids in (rows["person"], rows["film"]):
        require(((ids >= 0) & (ids <= MAX_ID)).all(), f"an id must be from 0 to {MAX_ID:,}")
    require(
        np.isin(rows["score"], np.arange(1, 11) / 2).all(), "a score must be 0.5 to 5, in halves"
    )
    return rows
