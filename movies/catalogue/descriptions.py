"""What a file, a form or a service says about a film."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from common.text import without_control_characters
from movies.genres import Genre
from movies.models import Film
from movies.years import FILM_YEARS

RUNTIMES = range(1, 30_001)
TMDB_IDS = range(1, 2**31)
MAX_TITLE_LENGTH = 300
MAX_NAME_LENGTH = 100
MAX_NAMES = 30
MAX_SYNOPSIS_LENGTH = 2_000

# The surest first: TMDB replaces its ids more often than IMDb does.
ID_FIELDS = ("imdb_id", "tmdb_id", "letterboxd_uri")

_GENRES = {genre.english_name.lower(): genre for genre in Genre} | {
    "animated": Genre.ANIMATION,
    "anime": Genre.ANIMATION,
    "biographical": Genre.BIOGRAPHY,
    "children": Genre.FAMILY,
    "historical": Genre.HISTORY,
    "noir": Genre.FILM_NOIR,
    "romantic": Genre.ROMANCE,
    "sci-fi": Genre.SCIENCE_FICTION,
    "sports": Genre.SPORT,
}
_GENRE_NAME = re.compile(rf"(?<!live-)\b(?:{'|'.join(_GENRES)})\b")
_COUNTRY = re.compile(r"[A-Z]{2}")
_LANGUAGE = re.compile(r"[a-z]{2,3}")
_LETTERBOXD_URI = re.compile(r"https?://(?:boxd\.it|(?:www\.)?letterboxd\.com)/\S+")
_IMDB_ID = re.compile(r"(?:tt)?([0-9]{1,10})")


@dataclass(frozen=True)
class FilmDescription:
    """Tidies its own values, and drops those that no film can have, such as the year 19."""

    title: str
    year: int | None = None
    original_title: str = ""
    other_titles: tuple[str, ...] = ()
    directors: tuple[str, ...] = ()
    runtime: int | None = None
    genre_mask: int = 0
    imdb_id: str = ""
    tmdb_id: int | None = None
    letterboxd_uri: str = ""  # Of the film, never of a diary entry.
    fame: int = 0
    afi_rank: int | None = None
    countries: tuple[str, ...] = ()  # ISO 3166 codes.
    language: str = ""  # An ISO 639 code.
    local_titles: tuple[tuple[str, str], ...] = ()  # Pairs of a language and its title.
    cast: tuple[str, ...] = ()
    line: str = ""
    series: str = ""
    synopsis: str = ""
    poster_path: str = ""

    def __post_init__(self) -> None:
        title, original_title = tidy(self.title), tidy(self.original_title)
        other_titles = _tidy_all(self.other_titles, MAX_TITLE_LENGTH)
        imdb_id = _IMDB_ID.fullmatch(self.imdb_id.strip().lower())
        uri = tidy(self.letterboxd_uri)
        # Going through `vars` is how a frozen dataclass sets its own fields.
        vars(self).update(
            title=title or original_title,
            original_title=original_title if title not in ("", original_title) else "",
            other_titles=tuple(t for t in other_titles if t not in (title, original_title)),
            directors=_tidy_all(self.directors, MAX_NAME_LENGTH),
            year=_within(self.year, FILM_YEARS),
            runtime=_within(self.runtime, RUNTIMES),
            imdb_id=f"tt{int(imdb_id[1]):07}" if imdb_id and int(imdb_id[1]) else "",
            tmdb_id=_within(self.tmdb_id, TMDB_IDS),
            letterboxd_uri=uri if _LETTERBOXD_URI.fullmatch(uri) else "",
            countries=tuple(filter(_COUNTRY.fullmatch, _tidy_all(self.countries, 3))),
            language=self.language if _LANGUAGE.fullmatch(self.language) else "",
            local_titles=tuple(
                (language, tidy(text))
                for language, text in sorted(dict(self.local_titles).items())
                if _LANGUAGE.fullmatch(language) and tidy(text)
            ),
            cast=_tidy_all(self.cast, MAX_NAME_LENGTH),
            line=tidy(self.line),
            series=tidy(self.series),
            synopsis=tidy(self.synopsis, MAX_SYNOPSIS_LENGTH),
            poster_path=tidy(self.poster_path, MAX_NAME_LENGTH),
        )

    def as_fields(self) -> dict[str, Any]:
        """The values as a `Film` holds them."""
        lists = {name: list(value) for name, value in vars(self).items() if type(value) is tuple}
        return vars(self) | lists | {"local_titles": dict(self.local_titles)}


def describe(film: Film) -> FilmDescription:
    return FilmDescription(
        **{name: getattr(film, name) for name in FilmDescription.__dataclass_fields__}
    )


def genre_mask(text: str) -> int:
    """The genres named in text such as "Sci-Fi|Horror" or "romantic comedy film"."""
    return sum({_GENRES[name].value for name in _GENRE_NAME.findall(text.lower())})


def tidy(text: str, length: int = MAX_TITLE_LENGTH) -> str:
    return text and " ".join(without_control_characters(text).split())[:length]


def _tidy_all(texts: Iterable[str], length: int) -> tuple[str, ...]:
    if not texts:
        return ()
    return tuple(dict.fromkeys(filter(None, (tidy(text, length) for text in texts))))[:MAX_NAMES]


def _within(number: int | None, allowed: range) -> int | None:
    return number if number is not None and number in allowed else None
