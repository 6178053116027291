"""The member says which film a row meant: for a row that is waiting, or one that was mismatched."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q

from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.writes import add_film
from movies.imports import saving, undoing
from movies.imports.matches import identity
from movies.imports.reading.history import Kind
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
    choose_film(subject, add_film(FilmDescription(**subject.facts), subject.job.member))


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
        raise ValidationError("Films can be chosen only in an import that is done.")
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
    undoing.take_back(job, rest)
    for row in rest:
        row.settle(Outcome.WAITING)
        row.saved_id = row.replaced = None
    saving.save_film_rows(job, [(film.pk, row) for row in rest])
    ImportRow.objects.bulk_update(rest, ["outcome", "reason", "saved_id", "replaced"])
