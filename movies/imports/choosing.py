"""The member says which film a row meant: for a row that is waiting, or one that was mismatched."""

from collections import Counter
from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q

from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.writes import add_film
from movies.imports import saving, undoing
from movies.imports.matches import identity
from movies.imports.reading.history import Kind
from movies.locks import lock_films
from movies.models import Film, Import, ImportFilm, ImportRow

Outcome = ImportRow.Outcome
Status = ImportFilm.Status


@transaction.atomic
def choose_film(subject: ImportFilm, film: Film) -> None:
    """Moves all that the rows saved, in each of the member's imports that has the same rows."""
    for each in _same_in_every_import(subject):
        if each.film_id != film.pk:
            _move(each, film)
        each.film, each.status = film, Status.CHOSEN
        each.save()


@transaction.atomic
def choose_new_film(subject: ImportFilm) -> None:
    description, key = FilmDescription(**subject.facts), f"import-film-{subject.pk}"
    choose_film(subject, add_film(description, subject.job.member, key=key))


def lone_candidates(job: Import) -> dict[int, int]:
    """By the id of each that waits, its one candidate, if nothing else may be that film too."""
    waiting = dict(job.films.filter(status=Status.WAITING).values_list("pk", "candidates"))
    lone = {pk: candidates[0] for pk, candidates in waiting.items() if len(candidates) == 1}
    claims = Counter(lone.values())
    return {pk: film_id for pk, film_id in lone.items() if claims[film_id] == 1}


@transaction.atomic
def choose_lone_candidates(job: Import, subjects: Collection[ImportFilm]) -> None:
    job.member.lock()
    lone = lone_candidates(job)
    films = Film.objects.in_bulk([lone[subject.pk] for subject in subjects if subject.pk in lone])
    lock_films(films)  # all at once, and so in order
    for subject in subjects:
        if film := films.get(lone.get(subject.pk)):
            choose_film(subject, film)


@transaction.atomic
def leave_out(subject: ImportFilm) -> None:
    for each in _same_in_every_import(subject):
        if each.status == Status.WAITING:
            each.status = Status.LEFT_OUT
            each.save()
            waiting = each.rows.filter(outcome=Outcome.WAITING)
            waiting.update(outcome=Outcome.SKIPPED, reason="You left it out.")


def _same_in_every_import(subject: ImportFilm) -> list[ImportFilm]:
    member = subject.job.member
    member.lock()
    subjects = ImportFilm.objects.filter(job__member=member, job__state=Import.State.DONE)
    current = subjects.filter(pk=subject.pk).first()
    if current is None:
        raise ValidationError(
            "Films can be chosen only in an import that is done.", code="import_not_done"
        )
    alike = subjects.filter(Q(film=current.film_id) | Q(film=None), title=current.title)
    return [
        each
        for each in alike.select_related("job__member").order_by("pk")
        if identity(each.facts) == identity(current.facts)
    ]


def _move(subject: ImportFilm, film: Film) -> None:
    job, member = subject.job, subject.job.member
    rows = [row for row in subject.rows.order_by("pk") if row.values]
    # These move as they are, with their edits, likes and comments.
    moved = set()
    for kind, entries in ((Kind.VIEWING, member.viewings), (Kind.REVIEW, member.reviews)):
        saved = [row for row in rows if row.kind == kind and row.outcome == Outcome.IMPORTED]
        entries.filter(pk__in=[row.saved_id for row in saved]).update(film=film)
        moved.update(saved)
    # The rest may meet a rating or a mark of the right film, so they are imported afresh.
    rest = [row for row in rows if row not in moved]
    private = _private_kinds(subject)
    undoing.take_back(job, rest)
    for row in rest:
        if row.kind in private:
            row.values["only_me"] = True
        row.settle(Outcome.WAITING)
        row.saved_id = row.replaced = None
    saving.save_film_rows(job, [(film.pk, row) for row in rest])
    ImportRow.objects.bulk_update(rest, ["outcome", "reason", "values", "saved_id", "replaced"])


def _private_kinds(subject: ImportFilm) -> set[str]:
    """What the member has made only me under the wrong film stays so under the right one."""
    member, private = subject.job.member, Q(film=subject.film_id, only_me=True)
    kinds = set(member.marks.filter(private).values_list("kind", flat=True))
    return kinds | {Kind.RATING} if member.ratings.filter(private).exists() else kinds
