"""What a file says, in one shape whatever wrote it."""

from dataclasses import dataclass, field
from datetime import date, datetime
from enum import IntEnum, StrEnum

from movies.imports import reasons

NO_COLUMN = "-"  # the answer that no column holds a field
EVERY_SHEET = "*"  # No sheet can be named so.


class Kind(StrEnum):
    RATING = "rating"
    VIEWING = "viewing"
    REVIEW = "review"
    SEEN = "seen"
    WATCHLIST = "watchlist"
    FAVOURITE = "favourite"
    LIST = "list"
    LIST_ITEM = "list_item"
    ONLY_ME = "only_me"  # the switch over all of a film's entries


MARKS = (Kind.SEEN, Kind.WATCHLIST, Kind.FAVOURITE)


class Television(IntEnum):
    """Whether a row is television, if its file does not say. It matters only for a new film."""

    NO = 0
    PERHAPS = 1  # The member is asked before the film is added.
    PROBABLY = 2  # The row is skipped, and the member can bring it in from the report.


@dataclass(frozen=True, slots=True)
class FilmFacts:
    title: str = ""
    original_title: str = ""
    year: int | None = None
    imdb_id: str = ""
    tmdb_id: int | None = None
    letterboxd_uri: str = ""
    directors: tuple[str, ...] = ()
    runtime: int | None = None
    genres: tuple[str, ...] = ()


@dataclass(slots=True)
class Entry:
    """One thing to save. A row can give several, such as a rating and a review."""

    kind: Kind
    file: str
    line: int
    film: FilmFacts | None = None  # a list has none
    when: datetime | None = None
    score: float | None = None
    scale: int | None = None
    half_stars: int | None = None  # set when the file is already in our stars
    watched_on: date | None = None
    rewatch: bool = False
    tags: tuple[str, ...] = ()
    name: str = ""
    text: str = ""  # Markdown: a review, a list's description or a list entry's note
    position: int | None = None
    # Shared by a viewing and its review, or by a list and its entries.
    link: str = ""
    only_me: bool = False
    spoiler: bool = False
    television: Television = Television.NO
    remark: str = ""  # the reason for a part of the row that is left out


@dataclass(frozen=True, slots=True)
class Skipped:
    file: str
    line: int  # 0 for a whole file
    title: str
    reason: str


@dataclass(slots=True)
class History:
    sources: list[str] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    unread_columns: list[str] = field(default_factory=list)
    # What a bare list of films was taken for, if the member may say otherwise.
    read_as: Kind | None = None
    # What a spreadsheet's ratings were taken to be out of, which the member may also correct.
    scale: int | None = None
    # A spreadsheet's columns, and which of them each field was read from.
    labels: list[str] = field(default_factory=list)
    columns: dict[str, str] = field(default_factory=dict)
    # The sheets of a workbook that has several, each with a few of its cells.
    sheets: dict[str, str] = field(default_factory=dict)
    # For text that is not Unicode, how a few cells read in each encoding.
    readings: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Answers:
    """What the member tells us when the file can't."""

    scale: int | None = None
    date_order: str | None = None  # "dmy" or "mdy"
    read_as: str | None = None  # a mark, or "list_item"
    encoding: str | None = None
    sheet: str | None = None  # its name, or `EVERY_SHEET`
    # For some of `columns.FIELDS`, the label of its column or `NO_COLUMN`.
    columns: dict[str, str] = field(default_factory=dict)


class ReadingError(Exception):
    """Holds a `Reason` to store, and reads as its sentence."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return reasons.explain(self.reason)


class UnreadableError(ReadingError):
    """The whole upload is refused."""


class OverLimitError(UnreadableError):
    """Refuses the upload even when the file is one of many in a ZIP."""


class UnknownFormatError(UnreadableError):
    """The file is not one that holds a film history."""


class QuestionError(ReadingError):
    """The file can be read in more than one way.

    `topic` is the field of `Answers` to fill, or "column_" and a key of its `columns`. Where the
    file gives the possible answers, `examples` has each with some of what it would read.
    """

    def __init__(self, topic: str, reason: str, examples: dict[str, str] | None = None) -> None:
        super().__init__(reason)
        self.topic = topic
        self.examples = examples or {}


class BadRowError(ReadingError):
    """One row is skipped."""
