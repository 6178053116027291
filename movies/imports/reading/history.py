"""What a file says, in one shape whatever wrote it."""

from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum


class Kind(StrEnum):
    RATING = "rating"
    VIEWING = "viewing"
    REVIEW = "review"
    SEEN = "seen"
    WATCHLIST = "watchlist"
    FAVOURITE = "favourite"
    LIST = "list"
    LIST_ITEM = "list_item"


MARKS = (Kind.SEEN, Kind.WATCHLIST, Kind.FAVOURITE)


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


@dataclass(frozen=True, slots=True)
class Answers:
    """What the member tells us when the file can't."""

    scale: int | None = None
    date_order: str | None = None  # "dmy" or "mdy"
    read_as: str | None = None  # a mark, or "list_item"


class UnreadableError(Exception):
    """The whole upload is refused. The message is for the member."""


class OverLimitError(UnreadableError):
    """Refuses the upload even when the file is one of many in a ZIP."""


class UnknownFormatError(UnreadableError):
    """The file is not one that holds a film history."""


class QuestionError(Exception):
    """The file can be read in more than one way. `topic` is the field of `Answers` to fill."""

    def __init__(self, topic: str, message: str) -> None:
        super().__init__(message)
        self.topic = topic


class BadRowError(Exception):
    """One row is skipped. The message is its reason."""
