"""What can be seen only across all the files of an upload."""

from collections import defaultdict
from dataclasses import replace
from datetime import date, datetime, time
from pathlib import PurePosixPath

from movies.imports.reading.history import Entry, FilmFacts, History, Kind, Skipped
from movies.imports.reasons import Reason


def join_letterboxd_films(entries: list[Entry]) -> None:
    """A diary row has no film address. It takes that of the one film of its name and year."""
    known: defaultdict[FilmFacts, set[FilmFacts]] = defaultdict(set)
    seen = set()
    for entry in entries:
        if entry.film and entry.film.letterboxd_uri:
            known[FilmFacts(entry.film.title, year=entry.film.year)].add(entry.film)
            if entry.kind in (Kind.SEEN, Kind.RATING):
                seen.add(entry.film)
    only = {}
    for bare, films in known.items():
        if len(likely := films & seen or films) == 1:
            (only[bare],) = likely
    for entry in entries:
        if entry.film in only:
            entry.film = only[entry.film]


def skip_repeats(history: History) -> None:
    """Two like rows of one diary are two viewings, but a copy of the file brings no more."""
    first_of: dict[tuple[object, ...], Entry] = {}
    kept = []
    for entry in history.entries:
        if entry.film and entry.kind in (Kind.VIEWING, Kind.REVIEW):
            said = (entry.kind, entry.film, entry.when, entry.watched_on, entry.score, entry.text)
            first = first_of.setdefault(said, entry)
            if first.file != entry.file or (first is not entry and entry.kind is Kind.REVIEW):
                reason = Reason.REPEATED.about(line=first.line, file=first.file)
                history.skipped.append(Skipped(entry.file, entry.line, entry.film.title, reason))
                continue
        kept.append(entry)
    history.entries = kept


def add_ratings_from_diary(entries: list[Entry], now: datetime) -> None:
    """A viewing's stars are a rating too, if the upload has none of the film from that day on.

    A rewatch that got the same stars brings no second rating: it gives the first its date.
    """
    newest: dict[FilmFacts, tuple[tuple[date, bool], Entry]] = {}
    ratings: dict[tuple[object, ...], Entry] = {}
    for entry in entries:
        if entry.film and entry.score is not None and entry.kind in (Kind.RATING, Kind.VIEWING):
            if is_rating := entry.kind is Kind.RATING:
                ratings[_verdict(entry)] = entry
            day = entry.when and entry.when.date() if is_rating else entry.watched_on
            order = (day or date.min, is_rating)
            if entry.film not in newest or order >= newest[entry.film][0]:
                newest[entry.film] = order, entry
    for _, entry in newest.values():
        if entry.kind is Kind.VIEWING:
            day = entry.watched_on
            when = min(datetime.combine(day, time(12), now.tzinfo), now) if day else None
            if rating := ratings.get(_verdict(entry)):
                rating.when = when
            else:
                entries.append(replace(entry, kind=Kind.RATING, when=when, remark=""))


def _verdict(entry: Entry) -> tuple[object, ...]:
    return entry.film, entry.score, entry.scale, entry.only_me


def add_unnamed_lists(entries: list[Entry]) -> None:
    """A list that the upload fills but doesn't describe is named after its file."""
    described = {entry.link for entry in entries if entry.kind is Kind.LIST}
    unnamed = {
        entry.link: entry.file
        for entry in entries
        if entry.kind is Kind.LIST_ITEM and entry.link not in described
    }
    for link, file in unnamed.items():
        # Nothing says that the list was ever shown to anyone.
        name = PurePosixPath(file).stem[:80]
        entries.append(Entry(Kind.LIST, file, 0, name=name, link=link, only_me=True))
