"""What one row means."""

import re
import unicodedata
from dataclasses import dataclass, replace

from movies.imports.reading import cells, markup
from movies.imports.reading.dates import DateReader, names_no_day
from movies.imports.reading.formats import LETTERBOXD_IMPORT, Format
from movies.imports.reading.history import MARKS, BadRowError, Entry, FilmFacts, Kind, Television
from movies.imports.reading.tables import Row
from movies.imports.reading.television import DOUBTFUL_TYPES
from movies.imports.reasons import Reason
from movies.titles import article_first
from movies.years import FILM_YEARS

IDS = range(1, 2**31)
YEAR_IN_DATE = re.compile(
    r"\((\d{4})\)|(\d{4})(?:-\d\d){1,2}|(?:(?:\d\d?[/.]){1,2}|[^\W\d]{3,10}\.? )(\d{4})"
)
# IMDb translates its types, so we name what is not a film and take the rest for films.
NOT_FILMS = {
    Reason.TELEVISION: re.compile(
        r"s[eé]ri[ea]|[eé]pis[oó]d|folge|aflevering|season|^(tv ?)?show$|^tv$"
        r"|сериал|эпизод|シリーズ|エピソード|सीरी|एपिसोड"
    ),
    Reason.GAME: re.compile(r"game|\bjeux?\b|juego|jogo|gioco|videospiel|игра|ゲーム|गेम"),
    Reason.NOT_A_FILM: re.compile(
        r"podcast|musi[ck] ?video|v[ií]deo musical|\bclip\b|videoclip|^(person|list|book)$"
    ),
}
FORMULA_ERRORS = {"#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#N/A"}
TOTALS = {"total", "totals", "grand total", "sum", "average", "averages", "avg", "mean"}
TOTALS |= {"summe", "gesamt", "durchschnitt", "mittelwert", "moyenne", "promedio"}


@dataclass(frozen=True, slots=True)
class RowReader:
    """Reads the rows of one table, once the questions about the whole table are settled."""

    file: str
    format: Format
    gives: tuple[Kind, ...]
    always: Kind | None
    scale: int | None
    dates: DateReader
    needs_score: bool = False  # In a club's sheet, a member with no score was not there.

    def entries(self, row: Row) -> list[Entry]:
        if row.fault:
            raise BadRowError(row.fault)
        _check_is_film(row)
        seen = self._seen(row)
        is_yes_or_no = self.format.loose and cells.yes_or_no(row["watched"]) is not None
        if seen is False or is_yes_or_no:
            row = replace(row, cells=row.cells | {"watched": ""})
        entry = self._entry(row)
        if seen is False and entry.score == 0:  # It only fills the cell.
            entry.score = entry.scale = None
        if self.needs_score and entry.score is None:
            raise BadRowError(Reason.NO_SCORE_OF_YOURS)
        entry.kind, *others = kinds = self._kinds(row, entry, seen)
        entries = [entry, *(replace(entry, kind=kind) for kind in others)]
        if entry.kind is Kind.RATING:
            # A diary's rating is as old as the viewing, however late that was logged.
            entry.when = self.dates.moment(row["rated"] or row["watched"]) or entry.when
        if Kind.VIEWING in kinds:
            if names_no_day(row["watched"]):
                remark = Reason.NO_DAY.about(cell=cells.shortened(row["watched"]))
                entries[kinds.index(Kind.VIEWING)].remark = remark
        elif entry.tags and (self.format.loose or not entry.watched_on):
            entries[-1].remark = Reason.TAGS_LEFT_OUT
        return entries

    def _seen(self, row: Row) -> bool | None:
        """What the row says in words. A spreadsheet's "Watched" holds a date, or yes or no."""
        if status := cells.keyword(row["status"]):
            return status == "completed"
        return cells.yes_or_no(row["seen"] or row["watched"]) if self.format.loose else None

    def _kinds(self, row: Row, entry: Entry, seen: bool | None) -> list[Kind]:
        # Our own files for Letterboxd show an undated viewing only by its tags.
        is_tagged = self.format is LETTERBOXD_IMPORT and entry.tags
        has = {
            Kind.RATING: entry.score is not None,
            Kind.VIEWING: bool(entry.watched_on or names_no_day(row["watched"]) or is_tagged),
            Kind.REVIEW: bool(entry.text),
        }
        kinds = [kind for kind in self.gives if has[kind]]
        always = _mark(row) if "mark" in self.format.columns else self.always
        if cells.keyword(row["status"]).replace(" ", "") == "plantowatch":
            always = Kind.WATCHLIST
        if seen and always in (None, Kind.WATCHLIST):
            always = Kind.SEEN
        if seen is False and not kinds and always in (None, Kind.SEEN):
            raise BadRowError(Reason.NOT_SEEN)
        if always and not (always is Kind.SEEN and kinds):
            kinds.append(always)
        if not kinds and self.format.otherwise:
            kinds.append(self.format.otherwise)
        if not kinds or (always is Kind.RATING and entry.half_stars is None):
            only_rates = always is Kind.RATING or self.gives == (Kind.RATING,)
            raise BadRowError(Reason.NO_RATING if only_rates else Reason.NOTHING_TO_SAVE)
        return kinds

    def _entry(self, row: Row) -> Entry:
        watched = self.dates.moment(row["watched"], keeps_clock=True)
        rated = self.dates.moment(row["rated"]) if self.format.loose else None
        entry = Entry(
            Kind.SEEN,
            self.file,
            row.line,
            film=None if self.always is Kind.LIST else self._film(row),
            when=self.dates.moment(row["when"]) or watched or rated,
            watched_on=watched.date() if watched and not names_no_day(row["watched"]) else None,
            rewatch=cells.flag(row["rewatch"]),
            tags=cells.names(row["tags"].lower()),
            name=cells.one_line(row["name"]),
            text=self._text(row["text"]),
            position=cells.whole(row["position"], IDS, Reason.NOT_A_POSITION),
            link=cells.one_line(row["link"]),
            only_me=cells.flag(row["only_me"]),
            spoiler=cells.flag(row["spoiler"]),
            half_stars=_half_stars(row["stars"]),
            television=DOUBTFUL_TYPES.get(cells.keyword(row["type"]), Television.NO),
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
            stated = cells.whole(row["scale"], range(2, 101), Reason.NOT_A_SCALE)
            scale = scale or stated or self.scale
        if score is None or scale is None:
            return None, None
        if score > scale:
            raise BadRowError(Reason.OFF_THE_SCALE.about(score=f"{score:g}", scale=scale))
        return score, scale

    def _film(self, row: Row) -> FilmFacts:
        own = self.format.is_ours
        title = cells.one_line(row["title"]) or cells.one_line(row["original_title"])
        year = _year(row["year"])
        if not own:
            title = "" if title in FORMULA_ERRORS else title
            title = markup.unescape(title)  # Criticker writes "Thelma &amp; Louise"
            title, year = _title_and_year(title, year, row["released"])
            if title.endswith((", The", ", A", ", An")):
                title = article_first(title)
        linked = row["url"] if "imdb.com/title/tt" in row["url"] else ""
        film = FilmFacts(
            title=title,
            original_title=cells.one_line(row["original_title"]),
            year=year,
            imdb_id=cells.imdb_id(row["imdb"] or linked),
            tmdb_id=cells.whole(row["tmdb"], IDS, Reason.NOT_A_TMDB_ID),
            # Beside a viewing's date, the address may be that of the diary entry.
            letterboxd_uri=""
            if title and row["watched"] and not own
            else cells.one_line(row["uri"]),
            directors=cells.names(row["directors"], ";" if own else ","),
            runtime=cells.minutes(row["runtime"]),
            genres=cells.names(row["genres"], ";" if own else ","),
        )
        has_id = film.imdb_id or film.tmdb_id or film.letterboxd_uri
        if not (title or has_id):
            raise BadRowError(Reason.NO_FILM)
        if self.format.loose and title.casefold().rstrip(":") in TOTALS and not has_id and not year:
            raise BadRowError(Reason.TOTALS)
        return film


def _check_is_film(row: Row) -> None:
    kind = "tv" if "criticker.com/tv/" in row["url"].lower() else cells.keyword(row["type"])
    for reason, pattern in NOT_FILMS.items():
        if kind and pattern.search(kind):
            raise BadRowError(reason)


def _year(cell: str) -> int | None:
    """Also from "(1975)", and from a whole date in a column for years."""
    found = YEAR_IN_DATE.fullmatch(cell.strip())
    return cells.whole("".join(found.groups("")) if found else cell, FILM_YEARS, Reason.NOT_A_YEAR)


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
        raise BadRowError(Reason.NOT_STARS.about(cell=cells.shortened(cell)))
    return None if stars is None else int(stars * 2)


def _mark(row: Row) -> Kind:
    if (mark := cells.keyword(row["mark"])) not in (*MARKS, Kind.ONLY_ME):
        raise BadRowError(Reason.NOT_A_MARK.about(cell=cells.shortened(row["mark"])))
    return Kind(mark)
