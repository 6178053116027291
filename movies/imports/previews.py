"""What an import would do. It is of bounded size and plain values, so that a job can store it."""

import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from itertools import chain, islice, zip_longest
from typing import Any
from zoneinfo import ZoneInfo

from django.utils.text import Truncator

from movies.catalogue.descriptions import FilmDescription
from movies.imports import planning, ratings, scores
from movies.imports.matches import RowMatch, Status, find_matches, skip_left_out
from movies.imports.reading.history import History, Kind
from movies.imports.reasons import Reason
from movies.models import Film, Import, ImportRow
from movies.opinions import Effect

REASONS_SHOWN = 8
SAMPLES_SHOWN = 6
ADDED_SHOWN = 1_000
CONFLICTS_SHOWN = 2_400
LINES_SAMPLED = 100  # from the top of each file

Place = tuple[str, int]  # a file, and a line of it


@dataclass
class Sample:
    """All that one row of the file gives."""

    title: str
    film: str
    status: str
    kinds: list[str] = field(default_factory=list)
    half_stars: int | None = None
    score: float | None = None
    scale: int | None = None
    dated: date | None = None
    watched_on: date | None = None
    review: str = ""
    tags: list[str] = field(default_factory=list)
    only_me: bool = False


@dataclass
class Conflict:
    film: str
    my_half_stars: int
    my_date: date | None
    half_stars: int
    dated: date | None
    file_wins: bool


@dataclass
class Preview:
    # These are the fields of `History` of the same names.
    sources: list[str]
    unread_columns: list[str]
    read_as: str | None
    scale: int | None
    labels: list[str]
    columns: dict[str, str]
    sheets: dict[str, str]
    readings: dict[str, str]

    is_incomplete: bool
    steps: list[
        tuple[int, int, int]
    ]  # from ten down: the file's scale, and how many scores fall in it
    found: dict[str, int]  # by kind
    skipped: dict[str, int]  # rows, and whole files
    reasons: list[tuple[str, int]]
    films: dict[str, int]  # matched, asked or added
    added: list[str]
    samples: list[Sample]
    conflicts: list[Conflict]
    differing: int
    replaced: int
    hidden: int  # shared ratings that only-me ones replace
    redated: int  # ratings that keep their stars and take a newer date

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Preview":
        samples = [Sample(**_with_dates(each)) for each in stored["samples"]]
        conflicts = [Conflict(**_with_dates(each)) for each in stored["conflicts"]]
        return replace(cls(**stored), samples=samples, conflicts=conflicts)


def make_preview(job: Import, history: History) -> Preview:
    plan = planning.Plan(job, history)
    matches = find_matches(job.member, plan.films)
    tally = _Tally(job)
    for step in plan:
        skip_left_out(step, matches)
        tally.count(step, matches)
    conflicts = sorted(tally.conflicts.values(), key=lambda each: (not each.file_wins, each.film))
    return Preview(
        sources=history.sources,
        unread_columns=history.unread_columns,
        read_as=history.read_as,
        scale=history.scale,
        labels=history.labels,
        columns=history.columns,
        sheets=history.sheets,
        readings=history.readings,
        is_incomplete=Reason.INCOMPLETE_EXPORT in tally.reasons,
        steps=_steps(history),
        found=dict(tally.found),
        skipped=dict(tally.skipped),
        reasons=tally.reasons.most_common(REASONS_SHOWN),
        films=dict(tally.films),
        added=tally.added,
        samples=_some_of_each_file(tally.samples),
        conflicts=conflicts[:CONFLICTS_SHOWN],
        differing=len(conflicts),
        replaced=sum(conflict.file_wins for conflict in conflicts),
        hidden=tally.hidden,
        redated=tally.redated,
    )


class _Tally:
    """Takes what the preview needs from each step, so that the steps need not be kept."""

    def __init__(self, job: Import) -> None:
        self.job = job
        self.found: Counter[str] = Counter()
        self.skipped: Counter[str] = Counter()
        self.reasons: Counter[str] = Counter()
        self.films: Counter[str] = Counter()
        self.added: list[str] = []
        self.samples: dict[Place, Sample] = {}
        self.conflicts: dict[int, Conflict] = {}
        self.hidden = self.redated = 0

    def count(self, step: planning.Step, matches: dict[FilmDescription, RowMatch]) -> None:
        for row in step.all_rows():
            if row.outcome == ImportRow.Outcome.SKIPPED:
                self.skipped["file" if row.kind == "file" else ""] += 1
                self.reasons[row.reason] += 1
            elif row.kind != Kind.RATING:
                self.found[row.kind] += 1
        matched = []
        for film, rows in step.films.items():
            match = matches[film]
            if match.status is Status.LEFT_OUT:
                continue
            self.found[Kind.RATING] += any(row.kind == Kind.RATING for row in rows)
            self._count_film(match, [row for row in rows if row.values] or rows[:1])
            if match.film:
                matched += [(match.film.pk, row) for row in rows if row.values]
        self._compare(matched)

    def _count_film(self, match: RowMatch, rows: list[ImportRow]) -> None:
        status = "asked" if match.status is Status.WAITING else match.status.value
        self.films[status] += 1
        name = (
            planning.label(match.named) if status == "added" else str(match.film or rows[0].title)
        )
        if status == "added" and len(self.added) < ADDED_SHOWN:
            self.added.append(name)
        for row in rows:
            if row.values and (row.line <= LINES_SAMPLED or len(self.samples) < SAMPLES_SHOWN):
                new = Sample(row.title, name, status)
                self._describe(row, self.samples.setdefault((row.file, row.line), new))

    def _describe(self, row: ImportRow, sample: Sample) -> None:
        values = row.values
        sample.kinds.append(row.kind)
        sample.only_me = values.get("only_me", False)
        sample.dated = sample.dated or self._day(row.dated)
        if values.get("half_stars"):
            sample.half_stars = values["half_stars"]
            sample.score, sample.scale = values["original_score"], values["original_scale"]
        if row.kind == Kind.VIEWING:
            sample.watched_on = values["watched_on"] and date.fromisoformat(values["watched_on"])
            sample.tags = values["tags"]
        if row.kind == Kind.REVIEW:
            sample.review = Truncator(values["text"][:200]).chars(120)

    def _compare(self, matched: list[tuple[int, ImportRow]]) -> None:
        decisions = ratings.decide(self.job, matched)
        differing = [each.film_id for each in decisions if each.differs]
        films = Film.objects.only("title", "year").in_bulk(differing)
        for each in decisions:
            self.redated += each.effect is Effect.CONFIRMS
            self.hidden += each.hides
            if each.mine and each.film_id in films:
                self.conflicts[each.film_id] = Conflict(
                    str(films[each.film_id]),
                    each.mine.half_stars,
                    self._day(each.mine.given_at),
                    each.half_stars,
                    self._day(each.row.dated),
                    file_wins=each.effect is Effect.REPLACES,
                )

    def _day(self, moment: datetime | None) -> date | None:
        return moment.astimezone(ZoneInfo(self.job.time_zone)).date() if moment else None


def _some_of_each_file(samples: dict[Place, Sample]) -> list[Sample]:
    """The first rows of each file in turn, starting with the files that have stars."""
    of_file: defaultdict[str, list[Sample]] = defaultdict(list)
    for place in sorted(samples):
        of_file[place[0]].append(samples[place])
    files = sorted(
        of_file.values(), key=lambda rows: (not rows[0].half_stars, "list_item" in rows[0].kinds)
    )
    return list(islice(filter(None, chain.from_iterable(zip_longest(*files))), SAMPLES_SHOWN))


def _steps(history: History) -> list[tuple[int, int, int]]:
    mapped = {
        (entry.file, entry.line): (entry.score, entry.scale)  # once, whatever else the row gives
        for entry in history.entries
        if entry.kind in (Kind.RATING, Kind.VIEWING) and entry.half_stars is None
        if entry.score is not None and entry.scale and entry.scale != scores.OUR_SCALE
    }.values()
    if not mapped:
        return []
    counts = Counter(scores.step(score, scale) for score, scale in mapped)
    scale = statistics.mode(scale for _, scale in mapped)
    return [(step, scale, counts[step]) for step in scores.STEPS]


def _with_dates(values: dict[str, Any]) -> dict[str, Any]:
    days = (name for name in ("dated", "watched_on", "my_date") if values.get(name))
    return values | {name: date.fromisoformat(values[name]) for name in days}
