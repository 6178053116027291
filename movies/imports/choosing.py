"""The member says which film a row meant: for a row that is waiting, or one that was mismatched."""

from collections import Counter
from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.matching import match_films
from movies.catalogue.member_films import add_film, attach_facts, part_from, withdraw_file
from movies.catalogue.usage import delete_unused_films, update_visibility
from movies.imports import saving, undoing
from movies.imports.matches import MAX_CANDIDATES, by_original_title, identity
from movies.imports.reading.history import Kind
from movies.imports.reasons import Reason
from movies.locks import lock_films
from movies.models import Catalogue, Film, Import, ImportFilm, ImportRow, ListItem
from movies.privacy import drop_imported_switches, hide_films, private_film_ids

Outcome = ImportRow.Outcome
Status = ImportFilm.Status


@transaction.atomic
def choose_film(subject: ImportFilm, film: Film) -> None:
    """Moves all that the rows saved, in each of the member's imports that has the same rows.

    If the rest of the row agrees, the answer also holds for every other member's file.
    """
    subjects = _same_in_every_import(subject)
    Catalogue.lock()
    wrong = {each.film_id for each in subjects if each.film_id and each.film_id != film.pk}
    lock_films({film.pk, *wrong})
    for each in subjects:
        withdraw_file(wrong, each.job_id)
        if each.film_id != film.pk:
            _move(each, film)
        each.film, each.status = film, Status.CHOSEN
        each.save()
    drop_imported_switches(subject.job.member, wrong)
    update_visibility({film.pk, *wrong})
    delete_unused_films(wrong)
    if film.private or not subject.job.only_me:
        row = by_original_title(FilmDescription(**subject.facts))
        attach_facts({row: film.pk}, subject.job.member, subject.job_id, answered=True)


@transaction.atomic
def choose_new_film(subject: ImportFilm) -> bool:
    """Parts the rows from their film, if they have one. False if nothing else is known of it."""
    subjects = _same_in_every_import(subject)
    Catalogue.lock()
    job, row = subject.job, by_original_title(FilmDescription(**subject.facts))
    files: set[int | None] = {each.job_id for each in subjects}
    if subjects[0].status == Status.ADDED:
        files.add(None)  # Release 1.0.0 did not record the file.
    for film in Film.objects.filter(pk__in=[each.film_id for each in subjects]):
        if not part_from(film, row, job.member, files):
            return False
    choose_film(subject, add_film(row, job.member, file_id=job.pk, private=job.only_me))
    return True


def candidates_of(job: Import, subjects: Collection[ImportFilm]) -> dict[int, list[Film]]:
    """By the id of each. Films are matched afresh, since others' answers and merges change them."""
    rows = [FilmDescription(**subject.facts) for subject in subjects]
    found = {
        subject.pk: [match.film] if match.film else list(match.candidates[:MAX_CANDIDATES])
        for subject, match in zip(subjects, match_films(rows, job.member), strict=True)
    }
    # Some were in doubt only because of the rest of their file.
    doubted = [each for each in subjects if each.status == Status.WAITING and not found[each.pk]]
    films = Film.objects.visible_to(job.member).in_bulk(
        {pk for each in doubted for pk in each.candidates}
    )
    return found | {
        each.pk: [films[pk] for pk in each.candidates if pk in films] for each in doubted
    }


def lone_candidates(candidates: dict[int, list[Film]]) -> dict[int, Film]:
    """Those that have one candidate, if nothing else may be that film too."""
    lone = {pk: films[0] for pk, films in candidates.items() if len(films) == 1}
    claims = Counter(lone.values())
    return {pk: film for pk, film in lone.items() if claims[film] == 1}


@transaction.atomic
def choose_lone_candidates(job: Import, subjects: Collection[ImportFilm]) -> None:
    job.member.lock()
    Catalogue.lock()
    waiting = job.films.filter(status=Status.WAITING, pk__in=[each.pk for each in subjects])
    lone = lone_candidates(candidates_of(job, list(waiting)))
    for subject in subjects:
        if film := lone.get(subject.pk):
            choose_film(subject, film)


@transaction.atomic
def leave_out(subject: ImportFilm) -> None:
    for each in _same_in_every_import(subject):
        if each.status == Status.WAITING:
            each.status = Status.LEFT_OUT
            each.save()
            waiting = each.rows.filter(outcome=Outcome.WAITING)
            waiting.update(outcome=Outcome.SKIPPED, reason=Reason.LEFT_OUT)


def _same_in_every_import(subject: ImportFilm) -> list[ImportFilm]:
    member = subject.job.member
    member.lock()
    subjects = ImportFilm.objects.filter(job__member=member, job__state=Import.State.DONE)
    current = subjects.filter(pk=subject.pk).first()
    if current is None:
        raise ValidationError(
            _("Films can be chosen only in an import that is done."), code="import_not_done"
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
    private = _private_kinds(subject)
    _undo_twins(job, rows, film)
    # These move as they are, with their edits, likes and comments.
    moved = set()
    for kind, entries in ((Kind.VIEWING, member.viewings), (Kind.REVIEW, member.reviews)):
        saved = [row for row in rows if row.kind == kind and row.outcome == Outcome.IMPORTED]
        posts = entries.filter(pk__in=[row.saved_id for row in saved])
        any_left = posts.update(film=film, hidden_with_film=False)
        if any_left or subject.film_id:  # Otherwise they went with a film that was deleted.
            moved.update(saved)
    # The rest may meet a rating or a mark of the right film, so they are imported afresh.
    rest = [row for row in rows if row not in moved]
    undoing.withdraw_rows(job, rest)
    for row in rest:
        if row.kind in private:
            row.values["only_me"] = True
        row.settle(Outcome.WAITING)
        row.saved_id = row.replaced = None
    saving.save_film_rows(job, [(film.pk, row) for row in rest])
    ImportRow.objects.bulk_update(rest, ImportRow.RESULT)
    if private_film_ids(member, [film.pk]):
        hide_films(member, [film.pk])


def _undo_twins(job: Import, rows: list[ImportRow], film: Film) -> None:
    """Takes back the viewings and reviews that the right film has already, unless they changed."""
    viewings, reviews = job.member.viewings.filter(film=film), job.member.reviews.filter(film=film)
    days = {day and day.isoformat() for day in viewings.values_list("watched_on", flat=True)}
    texts = set(reviews.values_list("text", flat=True))

    def has_twin(row: ImportRow) -> bool:
        if row.kind == Kind.VIEWING:
            return row.values["watched_on"] in days
        return row.kind == Kind.REVIEW and row.values["text"] in texts

    own = (row for row in rows if Reason.IN_LATER_IMPORT not in row.reason)
    reasons = {row: row.reason for row in own if row.outcome == Outcome.IMPORTED and has_twin(row)}
    undoing.undo_posts(job, list(reasons))
    for row, reason in reasons.items():
        if row.outcome == Outcome.KEPT and row.reason != Reason.IN_LATER_IMPORT:
            row.settle(Outcome.IMPORTED, reason)


def _private_kinds(subject: ImportFilm) -> set[str]:
    """What the member has made only me under the wrong film stays so under the right one."""
    member, private = subject.job.member, Q(film=subject.film_id, only_me=True)
    kinds = set(member.marks.filter(private).values_list("kind", flat=True))
    if member.ratings.filter(private).exists():
        kinds.add(Kind.RATING)
    if ListItem.objects.filter(private, film_list__member=member).exists():
        kinds.add(Kind.LIST_ITEM)
    return kinds
