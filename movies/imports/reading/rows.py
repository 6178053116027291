"""What one row means."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, replace

from movies.imports.reading import cells, markup
from movies.imports.reading.dates import DateReader
from movies.imports.reading.formats import Format
from movies.imports.reading.history import MARKS, BadRowError, Entry, FilmFacts, Kind
from movies.imports.reading.tables import Row
from movies.titles import article_first
from movies.years import FILM_YEARS

IDS = range(1, 2**31)
# IMDb translates its types, so we name what is not a film and take the rest for films.
NOT_FILMS = {
    "It is television, not a film.": re.compile(
        r"s[eé]ri[ea]|[eé]pis[oó]d|folge|aflevering|season|^(tv ?)?show$|^tv$"
        r"|сериал|эпизод|シリーズ|エピソード|सीरी|एपिसोड"
    ),
    "It is a game, not a film.": re.compile(
        r"game|\bjeux?\b|juego|jogo|gioco|videospiel|игра|ゲーム|गेम"
    ),
    "It is not a film.": re.compile(
        r"podcast|musi[ck] ?video|v[ií]deo musical|\bclip\b|videoclip|^(person|list|book)$"
    ),
}
TOTALS = {"total", "totals", "grand total", "sum", "average", "mean"}


@dataclass(frozen=True, slots=True)
class RowReader:
    """Reads the rows of one table, once the questions about the whole table are settled."""

    file: str
    format: Format
    gives: tuple[Kind, ...]
    always: Kind | None
    scale: int | None
    dates: DateReader

    def entries(self, row: Row) -> list[Entry]:
        if row.fault:
            raise BadRowError(row.fault)
        _check_is_film(row)
        # A spreadsheet's "Watched" holds a date, or just yes or no.
        seen = cells.yes_or_no(row["watched"]) if self.format.loose else None
        if seen is not None:
            row = replace(row, cells=row.cells | {"watched": ""})
        entry = self._entry(row)
        has = {
            Kind.RATING: entry.score is not None,
            Kind.VIEWING: bool(entry.watched_on or (self.format.loose and entry.tags)),
            Kind.REVIEW: bool(entry.text),
        }
        kinds = [kind for kind in self.gives if has[kind]]
        always = _mark(row) if "mark" in self.format.columns else self.always
        if seen and always in (None, Kind.WATCHLIST):
            always = Kind.SEEN
        if seen is False and not kinds and always in (None, Kind.SEEN):
            raise BadRowError("It is marked as not seen.")
        if always and not (always is Kind.SEEN and kinds):
            kinds.append(always)
        if not kinds and self.format.otherwise:
            kinds.append(self.format.otherwise)
        if not kinds:
            raise BadRowError(f"It has no {' or '.join(self.gives)}.")
        if always is Kind.RATING and entry.half_stars is None:
            raise BadRowError("It has no rating.")
        entry.kind = kinds[0]
        entries = [entry, *(replace(entry, kind=kind) for kind in kinds[1:])]
        if entry.kind is Kind.RATING:
            # A diary's rating is as old as the viewing, however late that was logged.
            entry.when = self.dates.moment(row["rated"] or row["watched"]) or entry.when
        return entries

    def _entry(self, row: Row) -> Entry:
        watched = self.dates.moment(row["watched"])
        entry = Entry(
            Kind.SEEN,
            self.file,
            row.line,
            film=None if self.always is Kind.LIST else self._film(row),
            when=self.dates.moment(row["when"]) or watched,
            watched_on=watched.date() if watched else None,
            rewatch=cells.flag(row["rewatch"], "Rewatch"),
            tags=cells.names(row["tags"].lower()),
            name=cells.one_line(row["name"]),
            text=self._text(row["text"]),
            position=cells.whole(row["position"], "a position", IDS),
            link=cells.one_line(row["link"]),
            only_me=cells.flag(row["only_me"], "Only me"),
            spoiler=cells.flag(row["spoiler"], "Spoiler"),
            half_stars=_half_stars(row["stars"]),
        )
        entry.score, entry.scale = self._score(row)
        return entry

    def _text(self, cell: str) -> str:
        text = cell if self.format.is_ours else unicodedata.normalize("NFC", cell)
        # Letterboxd's import CSV can't be told from a spreadsheet if it has only their columns.
        is_html = self.format.html or (self.format.loose and markup.TAG.search(text))
        return markup.markdown(text) if text and is_html else cells.plain(text)

    def _score(self, row: Row) -> tuple[float | None, int | None]:
        score, scale = cells.score(row["score10"])
        if score is not None:
            scale = scale or 10
        else:
            score, scale = cells.score(row["score"])
            scale = scale or cells.whole(row["scale"], "a scale", range(2, 101)) or self.scale
        if score is None or scale is None:
            return None, None
        if score > scale:
            raise BadRowError(f"The rating {score:g} is off the scale, which ends at {scale}.")
        return score, scale

    def _film(self, row: Row) -> FilmFacts:
        own = self.format.is_ours
        title = cells.one_line(row["title"]) or cells.one_line(row["original_title"])
        year = _year(row["year"])
        if not own:
            title = markup.unescape(title)  # Criticker writes "Thelma &amp; Louise"
            title, year = _title_and_year(title, year, row["released"])
            if title.endswith((", The", ", A", ", An")):
                title = article_first(title)
        runtime = None
        with suppress(BadRowError):  # not worth losing the row for
            runtime = cells.whole(row["runtime"], "a runtime", range(1, 10_000))
        film = FilmFacts(
            title=title,
            original_title=cells.one_line(row["original_title"]),
            year=year,
            imdb_id=cells.imdb_id(row["imdb"]),
            tmdb_id=cells.whole(row["tmdb"], "a TMDB id", IDS),
            # Beside a viewing's date, the address may be that of the diary entry.
            letterboxd_uri=""
            if title and row["watched"] and not own
            else cells.one_line(row["uri"]),
            directors=cells.names(row["directors"], ";" if own else ","),
            runtime=runtime,
            genres=cells.names(row["genres"], ";" if own else ","),
        )
        has_id = film.imdb_id or film.tmdb_id or film.letterboxd_uri
        if not (title or has_id):
            raise BadRowError("It names no film.")
        if self.format.loose and title.casefold().rstrip(":") in TOTALS and not has_id and not year:
            raise BadRowError("It looks like a row of totals.")
        return film


def _check_is_film(row: Row) -> None:
    kind = "tv" if "criticker.com/tv/" in row["url"].lower() else cells.keyword(row["type"])
    for reason, pattern in NOT_FILMS.items():
        if kind and pattern.search(kind):
            raise BadRowError(reason)


def _year(cell: str) -> int | None:
    """Also from "(1975)", and from a whole date in a column for years."""
    found = re.fullmatch(r"\((\d{4})\)|(\d{4})-\d\d-\d\d|\d\d?[/.]\d\d?[/.](\d{4})", cell.strip())
    return cells.whole("".join(found.groups("")) if found else cell, "a year", FILM_YEARS)


def _title_and_year(title: str, year: int | None, released: str) -> tuple[str, int | None]:
    found = re.fullmatch(r"(.+) [(\[](\d{4})[)\]]", title)
    if found and int(found[2]) in FILM_YEARS and year in (None, int(found[2])):
        return found[1], int(found[2])
    if year is None and (found := re.search(r"(?<!\d)(1[89]|20)\d\d(?!\d)", released)):
        return title, int(found[0])
    return title, year


def _half_stars(cell: str) -> int | None:
    stars, _ = cells.score(cell)
    if stars is not None and stars * 2 not in range(1, 9):
        raise BadRowError(f"{cells.quoted(cell)} is not from half a star to four, in halves.")
    return None if stars is None else int(stars * 2)


def _mark(row: Row) -> Kind:
    if (mark := cells.keyword(row["mark"])) not in MARKS:
        raise BadRowError(f"{cells.quoted(row['mark'])} is not seen, watchlist or favourite.")
    return Kind(mark)
