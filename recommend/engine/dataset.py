"""Data sets in LibRec's layout: ratings.txt, trust.txt and, optionally, reviews.txt."""

import re
import zipfile
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from .arrays import Edges, Floats, Grades, Ids, Ratings, distinct

FILE_NAMES = ("ratings.txt", "trust.txt", "reviews.txt")
MAX_ID = 10**18 - 1
MAX_LINE_LENGTH = 100_000
MAX_REVIEW_LENGTH = 20_000  # as on the site
LINES_AT_ONCE = 50_000

_ROW = np.dtype([("member", np.int64), ("other", np.int64), ("value", np.float64)])
_PAIR = re.compile(r"\s*0*([0-9]{1,18})\s+0*([0-9]{1,18})(?!\S)")
_REVIEW = re.compile(r"\s*0*([0-9]{1,18})\s+0*([0-9]{1,18})\s+(\S.*)")
# Control characters, non-characters, and the stand-ins for bytes that are not UTF-8.
_NOT_TEXT = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff\udc80-\udcff]")

Columns = tuple[Ids, Ids, Grades]
Parsed = TypeVar("Parsed")


class DatasetError(ValueError):
    """One line that says what is wrong and where. It never quotes a trust value."""


class Review(NamedTuple):
    member: int
    film: int
    text: str


class Dataset(NamedTuple):
    """Everything carries the files' own ids."""

    ratings: Ratings  # sorted by member, then film
    edges: Edges  # sorted by member, then friend
    reviews: list[Review]  # in the file's order
    members: Ids  # every member in any file, ascending
    films: Ids  # every film in any file, ascending

    def __str__(self) -> str:
        return (
            f"{len(self.members):,} members, {len(self.films):,} films, "
            f"{len(self.ratings.members):,} ratings, {len(self.edges.members):,} friendships "
            f"and {len(self.reviews):,} reviews"
        )

    @classmethod
    def of(cls, ratings: Ratings, edges: Edges, reviews: list[Review]) -> "Dataset":
        authors = np.array([review.member for review in reviews], np.int64)
        reviewed = np.array([review.film for review in reviews], np.int64)
        members = _union(ratings.members, edges.members, edges.friends, authors)
        return cls(ratings, edges, reviews, members, _union(ratings.films, reviewed))


def read_dataset(folder: Path | str) -> Dataset:
    """Read a folder, or raise DatasetError. A repeated pair takes its last value."""
    folder = Path(folder)
    if not folder.is_dir():
        raise DatasetError(f"{folder} is not a folder.")
    ratings_file, trust_file, reviews_file = (folder / name for name in FILE_NAMES)
    for file in (ratings_file, trust_file):
        if not file.exists():
            raise DatasetError(f"{folder} has no {file.name}. A data set needs one, even if empty.")
    reviews = read_batches(reviews_file, _parse_reviews) if reviews_file.exists() else iter([])
    return Dataset.of(
        Ratings(*_read_table(ratings_file, _parse_ratings)),
        Edges(*_read_table(trust_file, _parse_edges)),
        [review for batch in reviews for review in batch],
    )


def read_pairs(path: Path) -> tuple[Ids, Ids]:
    """The members and films of a file of `member film` lines, in order. More columns may follow."""
    members, films = map(
        np.concatenate, zip(_parse_pairs([]), *read_batches(path, _parse_pairs), strict=True)
    )
    return members, films


def write_dataset(dataset: Dataset, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    ratings_file, trust_file, reviews_file = (folder / name for name in FILE_NAMES)
    _write_table(ratings_file, dataset.ratings, [f"{n / 2:g}" for n in range(9)])
    _write_table(trust_file, dataset.edges, [str(n) for n in range(11)])
    with reviews_file.open("w", encoding="utf-8") as file:
        file.writelines(f"{member} {film} {text}\n" for member, film, text in dataset.reviews)


def _write_table(path: Path, columns: Columns, spelling: list[str]) -> None:
    with path.open("w", encoding="utf-8") as file:
        for start in range(0, len(columns[0]), LINES_AT_ONCE):
            batch = [column[start : start + LINES_AT_ONCE].tolist() for column in columns]
            rows = zip(*batch, strict=True)
            file.write("".join([f"{a} {b} {spelling[grade]}\n" for a, b, grade in rows]))


def _union(*columns: Ids) -> Ids:
    return distinct(np.concatenate([distinct(column) for column in columns]))


def read_batches(
    path: Path | zipfile.Path, parse: Callable[[list[str]], Parsed]
) -> Iterator[Parsed]:
    """Parse a file in batches of lines. If a batch is refused, find its first bad line."""

    def fault(lines: list[str]) -> str:
        try:
            parse(lines)
        except DatasetError as error:
            return str(error)
        return ""

    try:
        with path.open("r", encoding="utf-8-sig", errors="surrogateescape") as file:
            lines, first = iter(partial(file.readline, MAX_LINE_LENGTH), ""), 1
            while batch := list(islice(lines, LINES_AT_ONCE)):
                try:
                    yield parse(batch)
                except DatasetError:
                    bad = bisect_left(
                        range(len(batch)), 1, key=lambda n: fault(batch[: n + 1]) > ""
                    )
                    reason = fault([batch[bad]])
                    raise DatasetError(f"{path}, line {first + bad}: {reason}.") from None
                first += len(batch)
    except OSError as error:
        raise DatasetError(f"{path} cannot be read: {error.strerror}.") from None


def _read_table(path: Path, parse: Callable[[list[str]], Columns]) -> Columns:
    columns = zip(parse([]), *read_batches(path, parse), strict=True)
    return last_of_each_pair(*map(np.concatenate, columns))


def last_of_each_pair(members: Ids, others: Ids, grades: Grades) -> Columns:
    """The rows in order of pair."""
    same_member = members[1:] == members[:-1]
    if ((members[1:] > members[:-1]) | same_member & (others[1:] > others[:-1])).all():
        return members, others, grades
    order = np.lexsort((others, members))  # stable, so a pair's last line stays last
    members, others = members[order], others[order]
    last = np.append((members[1:] != members[:-1]) | (others[1:] != others[:-1]), True)
    return members[last], others[last], grades[order[last]]


def require(condition: object, reason: str) -> None:
    if not condition:
        raise DatasetError(reason)


def filled_lines(lines: list[str]) -> list[str]:
    longest = max(map(len, lines), default=0)
    require(longest < MAX_LINE_LENGTH, f"a line must be under {MAX_LINE_LENGTH:,} characters")
    return [line for line in lines if not line.isspace()]


def _require_text(text: str) -> None:
    require(not _NOT_TEXT.search(text), "expected UTF-8 text without control characters")


def _parse_numbers(lines: list[str], layout: str) -> tuple[Ids, Ids, Floats]:
    lines = filled_lines(lines)
    try:
        rows = np.loadtxt(lines, _ROW, comments=None, ndmin=1) if lines else np.empty(0, _ROW)
    except ValueError:
        _require_text("".join(lines))
        raise DatasetError(
            f"expected '{layout}': two whole numbers and a value, separated by white space, "
            "with no commas and no headings"
        ) from None
    members, others = rows["member"].copy(), rows["other"].copy()
    for ids in (members, others):
        require(((ids >= 0) & (ids <= MAX_ID)).all(), "an id must be 0 or more, in 18 digits")
    return members, others, rows["value"]


def _parse_ratings(lines: list[str]) -> Columns:
    members, films, stars = _parse_numbers(lines, "member film stars")
    require(np.isin(stars, np.arange(1, 9) / 2).all(), "stars must be 0.5 to 4, in halves")
    return members, films, (stars * 2).astype(np.uint8)


def _parse_edges(lines: list[str]) -> Columns:
    members, friends, trust = _parse_numbers(lines, "member friend trust")
    require(np.isin(trust, np.arange(1, 11)).all(), "trust must be a whole number from 1 to 10")
    require((members != friends).all(), "a member cannot be their own friend")
    return members, friends, trust.astype(np.uint8)


def _parse_pairs(lines: list[str]) -> tuple[Ids, Ids]:
    pairs = [_PAIR.match(line) for line in filled_lines(lines)]
    require(all(pairs), "expected 'member film': two whole numbers, separated by white space")
    ids = np.array([(int(pair[1]), int(pair[2])) for pair in pairs if pair], np.int64).reshape(
        -1, 2
    )
    return ids[:, 0], ids[:, 1]


def _parse_reviews(lines: list[str]) -> list[Review]:
    reviews = []
    for line in filled_lines(lines):
        _require_text(line)
        match = _REVIEW.fullmatch(line.rstrip())
        if not match:
            raise DatasetError("expected 'member film text': two whole numbers and some words")
        require(
            len(match[3]) <= MAX_REVIEW_LENGTH, f"over {MAX_REVIEW_LENGTH:,} characters of text"
        )
        reviews.append(Review(int(match[1]), int(match[2]), match[3]))
    return reviews
