"""An import's life: uploaded, previewed, run, and perhaps undone.

The work goes in short transactions that each record their own progress. Other members' writes
pass between them, and running a job again, or twice at once, does no step twice.
"""

import math
from contextlib import suppress
from dataclasses import asdict
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django_tasks import task

from accounts.models import Member
from accounts.submissions import added_before, remember
from common.batching import batched, let_others_write
from common.hooks import run_hook
from common.limits import IMPORTS
from common.queues import QUICK, SLOW
from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.jobs import queue_catalogue_jobs
from movies.catalogue.member_films import withdraw_file
from movies.imports import planning, saving, scores, undoing
from movies.imports.matches import (
    RowMatch,
    add_missing_films,
    find_matches,
    lock_matches,
    skip_left_out,
)
from movies.imports.reading import files, limits
from movies.imports.reading.cells import one_line
from movies.imports.reading.history import (
    Answers,
    History,
    OverLimitError,
    QuestionError,
    ReadingError,
    UnreadableError,
)
from movies.locks import FILMS_PER_STEP
from movies.models import Catalogue, Import, ImportFilm, ImportRow, ImportUpload

State = Import.State
Outcome = ImportRow.Outcome

PREVIEWS_KEPT = 5
UPLOADS_KEPT_FOR = timedelta(days=7)


def upload(
    member: Member, file_name: str, content: bytes, answers: Answers | None = None, *, key: str = ""
) -> Import:
    """Stores a readable file for its preview. With `answers`, they must leave no question open."""
    IMPORTS.enforce(member)
    job = Import(
        member=member,
        file_name=one_line(file_name)[-200:],
        time_zone=member.time_zone,
        mapping=list(scores.DEFAULT_MAPPING),
        answers=asdict(answers) if answers else {},
    )
    try:
        files.checked_limits(content)
        if answers:
            planning.read(job, content)
        else:
            with suppress(QuestionError, OverLimitError):  # Its preview takes these up.
                planning.read(job, content, limits.IN_A_REQUEST)
    except UnreadableError as error:
        raise ValidationError(str(error), code="unreadable") from error
    with transaction.atomic():
        member.lock()
        if earlier := added_before(member, key, member.imports.filter(state=State.PREVIEW)):
            job.pk = earlier.pk
            ImportUpload.objects.filter(job=earlier).delete()
        job.save()
        remember(member, key, job)
        ImportUpload.objects.create(job=job, content=content)
        previews = member.imports.filter(state=State.PREVIEW).order_by("-pk")
        previews.filter(pk__in=list(previews.values_list("pk", flat=True)[PREVIEWS_KEPT:])).delete()
    return job


def discard_old_previews() -> None:
    old = Import.objects.filter(created_at__lt=timezone.now() - UPLOADS_KEPT_FOR)
    old.filter(state=State.PREVIEW).delete()


def save_choices(job: Import) -> None:
    """Stores what the member set in the preview, unless the import has started meanwhile."""
    Import.objects.filter(pk=job.pk, state=State.PREVIEW).update(**job.choices)


@transaction.atomic
def start(job: Import, *, rows: int = 0, in_background: bool = True) -> None:
    """`rows` is about how many the file has, which chooses the queue."""
    if _lock(job) and job.state == State.PREVIEW:
        steps = math.ceil(rows / planning.ROWS_PER_STEP)
        _update(job, state=State.IMPORTING, steps=steps, preview=None)
        if in_background:
            _enqueue(job)


@transaction.atomic
def resume(job: Import) -> None:
    if _lock(job) and (job.failed or job.is_stalled):
        _update(job, failed=False)
        _enqueue(job)


@transaction.atomic
def undo(job: Import) -> None:
    if _lock(job) and job.state in (State.IMPORTING, State.DONE):
        steps = math.ceil(undoing.rows_to_undo(job).count() / planning.ROWS_PER_STEP)
        _update(job, state=State.UNDOING, failed=False, steps=steps, steps_done=0)
        ImportUpload.objects.filter(job=job).delete()
        _enqueue(job)


@transaction.atomic
def discard(job: Import) -> None:
    """Deletes the file and the report. What was imported stays."""
    if _lock(job):
        if job.is_working:
            raise ValidationError(_("This import has not finished."), code="import_not_done")
        if job.state == State.DONE:
            undoing.protect_what_it_found(job)
        job.delete()


@transaction.atomic
def add_to_import(job: Import, history: History) -> None:
    """Saves a few more entries under a finished import. The caller holds the member's lock."""
    steps = planning.Plan(job, history)
    matches = find_matches(job.member, steps.films)
    for step in steps:
        _save_step(job, step, matches)
    queue_catalogue_jobs()


def _enqueue(job: Import) -> None:
    run_import.using(queue_name=QUICK if job.steps <= 1 else SLOW).enqueue(job.pk)


@task(queue_name=SLOW)
def run_import(job_id: int) -> None:
    jobs = Import.objects.filter(pk=job_id)
    try:
        for job in jobs.filter(state=State.IMPORTING):
            _import(job)
        for job in jobs.filter(state=State.UNDOING):
            while _undo_step(job):
                let_others_write()
            _finish_undo(job)
    except Exception:
        jobs.filter(state__in=[State.IMPORTING, State.UNDOING]).update(failed=True)
        raise


def _import(job: Import) -> None:
    try:
        history = planning.read(job)
    except ImportUpload.DoesNotExist:  # finished or undone in the meantime
        return
    except ReadingError:
        # A large file is not read again between the last answer and Import. Its preview will ask.
        untouched = Import.objects.filter(pk=job.pk, steps_done=0, state=State.IMPORTING)
        if untouched.update(state=State.PREVIEW):
            return
        raise
    steps = planning.Plan(job, history)
    matches = find_matches(job.member, steps.films)
    Import.objects.filter(pk=job.pk, state=State.IMPORTING).update(
        steps=len(steps), source=", ".join(history.sources), unread_columns=history.unread_columns
    )
    for number, step in enumerate(steps):
        if number < job.steps_done:
            continue
        if step.films and number:
            let_others_write()
        with transaction.atomic():
            if not _lock(job) or job.state != State.IMPORTING:
                return
            if job.steps_done == number:
                _save_step(job, step, matches)
                _finish_step(job)


def _save_step(job: Import, step: planning.Step, matches: dict[FilmDescription, RowMatch]) -> None:
    matches = lock_matches(job.member, {film: matches[film] for film in step.films})
    skip_left_out(step, matches)
    films = add_missing_films(job, matches)
    saving.save_lists(job, step.rows)
    ImportFilm.objects.bulk_create(films)
    matched = []
    for film, rows in zip(films, step.films.values(), strict=True):
        for row in rows:
            row.subject_id = film.pk
            if film.film_id:
                matched.append((film.film_id, row))
    saving.save_film_rows(job, matched)
    ImportRow.objects.bulk_create(step.all_rows())


def _finish_step(job: Import) -> None:
    _update(job, steps_done=job.steps_done + 1, failed=False)
    if job.steps_done == job.steps:
        _update(job, state=State.DONE)
        queue_catalogue_jobs()
        ImportUpload.objects.filter(job=job).delete()


@transaction.atomic
def _undo_step(job: Import) -> bool:
    """False when nothing is left."""
    if not _lock(job) or job.state != State.UNDOING:
        return False
    Catalogue.lock()
    rows = undoing.next_rows(job, planning.ROWS_PER_STEP)
    undoing.undo_rows(job, rows)
    undoing.store(rows)
    _update(job, steps_done=job.steps_done + bool(rows), failed=False)
    return len(rows) == planning.ROWS_PER_STEP


def _finish_undo(job: Import) -> None:
    film_ids = list(job.films.exclude(film=None).values_list("film", flat=True))
    for batch in batched(film_ids, FILMS_PER_STEP):
        withdraw_file(batch, job.pk)
        if len(batch) == FILMS_PER_STEP:
            Import.objects.filter(pk=job.pk).update(progressed_at=timezone.now())
            let_others_write()
    with transaction.atomic():
        if _lock(job) and job.state == State.UNDOING:
            job.rows.filter(outcome=Outcome.WAITING).update(outcome=Outcome.UNDONE)
            _update(job, state=State.UNDONE)
            run_hook("import_undone", job)


def _lock(job: Import) -> bool:
    """Takes the member's lock and reads the job afresh. False if either has been deleted."""
    member = job.member
    try:
        member.lock()
        job.refresh_from_db()
    except (ValidationError, Import.DoesNotExist):
        return False
    job.member = member
    return True


def _update(job: Import, **fields: object) -> None:
    fields["progressed_at"] = timezone.now()
    vars(job).update(fields)
    job.save(update_fields=fields)
