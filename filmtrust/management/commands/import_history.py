from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from filmtrust.management.base import SiteCommand, member_named
from movies.imports import jobs, summaries
from movies.imports.forms import DATE_ORDERS, SCALES
from movies.imports.reading import limits
from movies.imports.reading.history import MARKS, Answers, Kind, QuestionError
from movies.models import Film, Import, ImportFilm, ImportRow

READ_AS = {mark.value: mark for mark in MARKS} | {"list": Kind.LIST_ITEM}
OPTIONS = {
    "scale": "--scale N",
    "date_order": "--date-order dmy or --date-order mdy",
    "read_as": f"--as {'|'.join(READ_AS)}",
}


class Command(SiteCommand):
    help = "Imports a member's film history from another site's export or a spreadsheet."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("member", metavar="MEMBER")
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--scale", type=int, help="what a spreadsheet's ratings are out of")
        parser.add_argument("--date-order", choices=DATE_ORDERS, help="if the file can't tell")
        parser.add_argument("--as", dest="read_as", choices=READ_AS, help="what a bare list is")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["scale"] not in (None, *SCALES):
            raise CommandError(f"--scale is from {SCALES[0]} to {SCALES[-1]}.")
        member, path = member_named(options["member"]), Path(options["file"])
        with path.open("rb") as file:
            content = file.read(limits.UPLOAD_BYTES + 1)
        answers = Answers(options["scale"], options["date_order"], READ_AS.get(options["read_as"]))
        try:
            job = jobs.upload(member, path.name, content, answers)
        except QuestionError as question:
            raise CommandError(f"{question} Add {OPTIONS[question.topic]}.") from question
        jobs.start(job, in_background=False)
        jobs.run_import.call(job.pk)
        job.refresh_from_db()
        self._list_rows(job)
        self._sum_up(job)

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
            candidates = (_with_directors(films[pk]) for pk in subject.candidates if pk in films)
            self.stdout.write(f"Waiting: {subject} may be {' or '.join(candidates)}.")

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


def _with_directors(film: Film) -> str:
    return f"{film} by {', '.join(film.directors)}" if film.directors else str(film)
