from argparse import ArgumentParser, ArgumentTypeError
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from filmtrust.management.base import SiteCommand, member_named
from movies.imports import jobs, summaries
from movies.imports.forms import DATE_ORDERS, SCALES
from movies.imports.reading import files, limits
from movies.imports.reading.columns import FIELDS
from movies.imports.reading.decoding import WESTERN, Decoder
from movies.imports.reading.history import (
    EVERY_SHEET,
    MARKS,
    NO_COLUMN,
    Answers,
    Kind,
    QuestionError,
)
from movies.models import Film, Import, ImportFilm, ImportRow

READ_AS = {mark.value: mark for mark in MARKS} | {"list": Kind.LIST_ITEM}
OPTIONS = {
    "scale": "--scale N",
    "date_order": "--date-order dmy or --date-order mdy",
    "read_as": f"--as {'|'.join(READ_AS)}",
    "encoding": "--encoding E",
    "sheet": f"--sheet NAME, or --sheet '{EVERY_SHEET}' for all of them",
} | {f"column_{name}": f"--column {name}=HEADER" for name in FIELDS}
OTHER_FIELD_NAMES = {"date": "watched", "score": "rating", "stars": "rating"}


class Command(SiteCommand):
    help = "Imports a member's film history from another site's export or a spreadsheet."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("member", metavar="MEMBER")
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--scale", type=int, help="what a spreadsheet's ratings are out of")
        parser.add_argument("--date-order", choices=DATE_ORDERS, help="if the file can't tell")
        parser.add_argument("--as", dest="read_as", choices=READ_AS, help="what a bare list is")
        parser.add_argument("--encoding", type=_encoding, metavar="E", help="such as cp1251")
        parser.add_argument("--sheet", metavar="NAME", help="which of a workbook's to read")
        parser.add_argument(
            "--column",
            type=_column,
            action="append",
            default=[],
            metavar="FIELD=HEADER",
            help=f"which column holds a field; no HEADER for none. Fields: {', '.join(FIELDS)}",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["scale"] not in (None, *SCALES):
            raise CommandError(f"--scale is from {SCALES[0]} to {SCALES[-1]}.")
        member, path = member_named(options["member"]), Path(options["file"])
        with path.open("rb") as file:
            content = file.read(limits.OWN_EXPORT.upload_bytes + 1)
        answers = Answers(
            scale=options["scale"],
            date_order=options["date_order"],
            read_as=READ_AS.get(options["read_as"]),
            encoding=options["encoding"],
            sheet=options["sheet"],
            columns=dict(options["column"]),
        )
        try:
            job = jobs.upload(member, path.name, content, answers)
        except QuestionError as question:
            raise CommandError(_with_its_option(question)) from question
        jobs.start(job, in_background=False)
        jobs.run_import.call(job.pk)
        job.refresh_from_db()
        self._list_rows(job)
        if not (answers.encoding or files.is_zip(content) or files.is_workbook(content)):
            self._show_western_text(content)
        self._sum_up(job)

    def _show_western_text(self, content: bytes) -> None:
        decoder = Decoder()
        decoder.decode(content)
        if decoder.readings:
            self.stdout.write(
                f"The text was read as Windows-1252: {decoder.readings[WESTERN]}. If that is "
                "wrong, undo the import in its report and add --encoding."
            )

    def _list_rows(self, job: Import) -> None:
        rows = job.rows.exclude(reason="").order_by("file", "line", "pk")
        for row in rows.defer("values", "replaced"):
            place = f"{row.file}, line {row.line}" if row.line else row.file
            what = " ".join(filter(None, [row.outcome, row.kind.replace("_", " ")]))
            self.stdout.write(
                ": ".join(filter(None, [place, row.title, what])) + f". {row.explanation}"
            )
        waiting = list(job.films.filter(status=ImportFilm.Status.WAITING).order_by("pk"))
        films = Film.objects.in_bulk({pk for subject in waiting for pk in subject.candidates})
        for subject in waiting:
            candidates = [_with_directors(films[pk]) for pk in subject.candidates if pk in films]
            if candidates:
                self.stdout.write(f"Waiting: {subject} may be {' or '.join(candidates)}.")
            else:
                self.stdout.write(f"Waiting: {subject} may be a new film or an episode.")

    def _sum_up(self, job: Import) -> None:
        self.stdout.write(f"Read {job} as: {job.source}.")
        if job.unread_columns:
            self.stdout.write(f"Columns that were not read: {', '.join(job.unread_columns)}.")
        outcomes = summaries.outcomes(job)
        for outcome, kinds in (
            {ImportRow.Outcome.IMPORTED.value: Counter[str]()} | outcomes
        ).items():
            parts = [f"{count} {noun}" for count, noun in summaries.counted(kinds)]
            self.stdout.write(
                f"{ImportRow.Outcome(outcome).label}: {', '.join(parts) or 'nothing'}."
            )
        films = Counter(job.films.values_list("status", flat=True))
        self.stdout.write(
            f"Films: {films['matched']} matched, {films['added']} added to the catalogue, "
            f"{films['waiting']} to choose. The report is at {job.get_absolute_url()}"
        )


def _encoding(name: str) -> str:
    try:
        b"a".decode(name, "replace")
    except (LookupError, ValueError):
        raise ArgumentTypeError(f"{name} is not an encoding. Try cp1251 or utf-8.") from None
    return name


def _column(option: str) -> tuple[str, str]:
    name, equals, header = option.partition("=")
    name = name.strip().lower().replace("-", "_")
    name = OTHER_FIELD_NAMES.get(name, name)
    if not equals or name not in FIELDS:
        raise ArgumentTypeError(f"write FIELD=HEADER, where FIELD is one of {', '.join(FIELDS)}.")
    return name, header.strip() or NO_COLUMN


def _with_its_option(question: QuestionError) -> str:
    sound = {name: cells for name, cells in question.examples.items() if "\ufffd" not in cells}
    examples = "; ".join(f"{name} ({cells})" for name, cells in sound.items())
    parts = [f"{question} Add {OPTIONS[question.topic]}."]
    if examples:
        parts.append(f"The choices are: {examples}.")
    if question.topic.startswith("column_") and question.topic != "column_title":
        parts.append("Leave HEADER empty for none.")
    return " ".join(parts)


def _with_directors(film: Film) -> str:
    return f"{film} by {', '.join(film.directors)}" if film.directors else str(film)
