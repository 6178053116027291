"""Turns an upload into the rows of its report, in steps that are each quick to save.

The plan depends only on the import's own fields, so a resumed job finds the same steps.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError

from common.batching import batched
from movies import lists
from movies.catalogue.descriptions import FilmDescription, genre_mask
from movies.diary import MAX_TAG_LENGTH, MAX_TAGS, check_date, clean_tags
from movies.imports import reasons, scores
from movies.imports.reading import limits
from movies.imports.reading.history import Answers, Entry, FilmFacts, History, Kind, Skipped
from movies.imports.reading.upload import read_upload
from movies.imports.reasons import Reason
from movies.models import Import, ImportRow, ImportUpload
from movies.reviews import REVIEW_TEXT
from movies.titles import title_key

ROWS_PER_STEP = 1_000

EntriesOf = dict[FilmDescription, list[Entry]]


@dataclass
class Step:
    rows: list[ImportRow] = field(default_factory=list)  # of no film: lists, and unreadable rows
    films: dict[FilmDescription, list[ImportRow]] = field(default_factory=dict)

    def all_rows(self) -> list[ImportRow]:
        return [*self.rows, *(row for rows in self.films.values() for row in rows)]


class Plan:
    """Makes a step's rows only when it is reached, since they take much more memory."""

    def __init__(self, job: Import, history: History) -> None:
        _number_list_items(history.entries)
        others: list[Entry | Skipped] = [*history.skipped]
        entries_of: defaultdict[FilmFacts, list[Entry]] = defaultdict(list)
        for entry in history.entries:
            if entry.film:
                entries_of[entry.film].append(entry)
            else:
                others.append(entry)
        films: defaultdict[FilmDescription, list[Entry]] = defaultdict(list)
        for facts, entries in entries_of.items():
            films[describe(facts)] += entries
        self._job = job
        self._film_batches = list(_film_batches(films, overflow=others))
        self._other_batches = list(batched(others, ROWS_PER_STEP))
        self.films = {
            film: min(entry.television for entry in entries)
            for batch in self._film_batches
            for film, entries in batch.items()
        }

    def __len__(self) -> int:
        return len(self._other_batches) + len(self._film_batches)

    def __iter__(self) -> Iterator[Step]:
        job = self._job
        for others in self._other_batches:
            yield Step([_filmless_row(job, each) for each in others])
        for batch in self._film_batches:
            step = Step()
            for film, entries in batch.items():
                step.films[film] = [_row(job, entry, label(film)) for entry in entries]
            yield step


def read(job: Import, content: bytes | None = None, within: limits.Limits | None = None) -> History:
    if content is None:
        content = bytes(ImportUpload.objects.get(job=job).content)
    answers = Answers(**job.answers)
    now = job.created_at.astimezone(ZoneInfo(job.time_zone))
    return read_upload(job.file_name, content, answers, now, within)


def label(film: FilmDescription) -> str:
    name = film.title or film.imdb_id or film.letterboxd_uri or f"TMDB {film.tmdb_id}"
    return f"{name} ({film.year})" if film.year else name


def _film_batches(films: EntriesOf, overflow: list[Entry | Skipped]) -> Iterator[EntriesOf]:
    """Namesakes stay in one step, where they are told apart before any is added."""
    keys = {film: title_key(film.title) if film.title else label(film) for film in films}
    batch: EntriesOf = {}
    size = 0
    for _, namesakes in groupby(sorted(films, key=keys.__getitem__), keys.__getitem__):
        room = limits.ROWS_FOR_ONE_TITLE
        for number, film in enumerate(sorted(namesakes, key=_vagueness)):
            kept = films[film][: room if number < limits.FILMS_WITH_ONE_TITLE else 0]
            overflow += [
                Skipped(entry.file, entry.line, label(film), Reason.TOO_MANY_FOR_TITLE)
                for entry in films[film][len(kept) :]
            ]
            if kept:
                batch[film] = kept
            room -= len(kept)
            size += len(kept)
        if size >= ROWS_PER_STEP:
            yield batch
            batch, size = {}, 0
    if size:
        yield batch


def _vagueness(film: FilmDescription) -> tuple[bool, bool]:
    return not (film.imdb_id or film.tmdb_id or film.letterboxd_uri), not film.directors


def describe(facts: FilmFacts) -> FilmDescription:
    return FilmDescription(
        title=facts.title,
        year=facts.year,
        original_title=facts.original_title,
        directors=facts.directors,
        runtime=facts.runtime,
        genre_mask=genre_mask(",".join(facts.genres).replace("_", "-")),
        imdb_id=facts.imdb_id,
        tmdb_id=facts.tmdb_id,
        letterboxd_uri=facts.letterboxd_uri,
    )


def _number_list_items(entries: Iterable[Entry]) -> None:
    counts: Counter[str] = Counter()
    items = (entry for entry in entries if entry.kind is Kind.LIST_ITEM)
    for item in sorted(items, key=lambda item: (item.position is None, item.position)):
        counts[item.link] += 1
        item.position = counts[item.link]


def _filmless_row(job: Import, each: Entry | Skipped) -> ImportRow:
    return _row(job, each, each.name) if isinstance(each, Entry) else _skipped_row(job, each)


def _skipped_row(job: Import, skipped: Skipped) -> ImportRow:
    return ImportRow(
        job_id=job.pk,
        file=skipped.file[-200:],
        line=skipped.line,
        title=skipped.title[:300],
        outcome=ImportRow.Outcome.SKIPPED,
        reason=skipped.reason,
        kind="" if skipped.line else "file",
    )


def _row(job: Import, entry: Entry, title: str) -> ImportRow:
    has_text = entry.kind in (Kind.REVIEW, Kind.LIST, Kind.LIST_ITEM)
    row = ImportRow(
        job_id=job.pk,
        file=entry.file[-200:],
        line=entry.line,
        title=title[:320],
        outcome=ImportRow.Outcome.WAITING,
        kind=entry.kind.value,
        dated=entry.when,
        link=entry.link[-200:] if has_text or entry.kind is Kind.VIEWING else "",
    )
    try:
        row.values = _values(job, entry)
        row.reason = _what_is_lost(entry, row.values)
    except ValidationError:  # One bad row must not cost the others.
        row.settle(ImportRow.Outcome.SKIPPED, _refusal_reason(entry))
    return row


def _refusal_reason(entry: Entry) -> str:
    """Reading has dealt with all that the writes refuse, but for these two."""
    if entry.kind is Kind.VIEWING:
        return Reason.IN_THE_FUTURE.about(cell=str(entry.watched_on))
    rule = {Kind.LIST: lists.DESCRIPTION, Kind.LIST_ITEM: lists.NOTE}.get(entry.kind, REVIEW_TEXT)
    return Reason.TEXT_TOO_LONG.about(limit=rule.longest)


def _values(job: Import, entry: Entry) -> dict[str, Any]:
    """Applies the rules that the writes will apply, so that the preview can report a refusal."""
    only_me = {"only_me": entry.only_me or job.only_me}
    match entry.kind:
        case Kind.RATING:
            return only_me | _stars(job, entry)
        case Kind.VIEWING:
            check_date(job.member, entry.watched_on)
            tags = sorted(clean_tags([tag[:MAX_TAG_LENGTH] for tag in entry.tags[:MAX_TAGS]]))
            day = entry.watched_on and entry.watched_on.isoformat()
            viewing = {"watched_on": day, "rewatch": entry.rewatch, "tags": tags}
            return only_me | _stars(job, entry) | viewing
        case Kind.REVIEW:
            return only_me | {"text": REVIEW_TEXT.clean(entry.text), "spoiler": entry.spoiler}
        case Kind.LIST:
            title = lists.TITLE.clean(entry.name[: lists.TITLE.longest] or "Untitled list")
            return only_me | {"title": title, "description": lists.DESCRIPTION.clean(entry.text)}
        case Kind.LIST_ITEM:
            return {"position": entry.position, "note": lists.NOTE.clean(entry.text)}
        case _:
            return only_me | {"kind": entry.kind.value}


def _stars(job: Import, entry: Entry) -> dict[str, Any]:
    half_stars = entry.half_stars
    if half_stars is None and entry.score is not None and entry.scale:
        half_stars = scores.half_stars(entry.score, entry.scale, job.mapping)
    return {"half_stars": half_stars, "original_score": entry.score, "original_scale": entry.scale}


def _what_is_lost(entry: Entry, values: dict[str, Any]) -> str:
    if entry.kind is Kind.VIEWING and set(entry.tags) != set(values["tags"]):
        cut = Reason.TAGS_CUT.about(count=MAX_TAGS, length=MAX_TAG_LENGTH)
        return reasons.joined(entry.remark, cut)
    return entry.remark
