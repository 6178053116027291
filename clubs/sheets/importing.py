"""Writes that turn a club's sheet into past nights. None touches a member's own history."""

import datetime
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from clubs.locks import lock_club
from clubs.models import Club, Night, SheetColumn, SheetScore, SheetUpload
from clubs.nights.times import Slot, span
from clubs.permissions import require_organiser
from clubs.record.scores import shared_scores
from clubs.sheets.columns import offer_column
from clubs.sheets.reading import ClubSheet, Line, read_club_sheet
from common.batching import batched, let_others_write
from common.bulk import append_rows
from common.limits import IMPORTS
from common.prepared import id_list
from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.jobs import queue_catalogue_jobs
from movies.catalogue.matching import match_films
from movies.catalogue.member_films import add_film
from movies.catalogue.usage import update_visibility
from movies.imports.reading.cells import one_line
from movies.imports.reading.history import Answers, QuestionError, UnreadableError
from movies.imports.scores import half_stars
from movies.locks import lock_films
from movies.models import Film

NIGHTS_PER_STEP = 50
UPLOADS_KEPT_FOR = datetime.timedelta(days=7)
# Nights with no date come before all others, in the order of the sheet.
_LONG_AGO = datetime.datetime(1800, 1, 1, tzinfo=datetime.UTC)


def upload_sheet(organiser: Member, club: Club, name: str, data: bytes) -> SheetUpload:
    """Stores a readable file for its preview, in place of the organiser's last."""
    require_organiser(organiser, club.pk)
    IMPORTS.enforce(organiser)
    upload = SheetUpload(club=club, member=organiser, name=one_line(name)[-200:], data=data)
    with suppress(QuestionError):  # The preview asks it.
        read(upload, Answers())
    with transaction.atomic():
        organiser.lock()
        club.uploads.filter(member=organiser).delete()
        upload.save()
    return upload


def read(upload: SheetUpload, answers: Answers) -> ClubSheet:
    now = upload.created_at.astimezone(ZoneInfo(upload.member.time_zone))
    try:
        return read_club_sheet(upload.name, bytes(upload.data), answers, now)
    except UnreadableError as error:
        raise ValidationError(str(error), code="unreadable") from error


def discard_old_uploads() -> None:
    SheetUpload.objects.filter(created_at__lt=timezone.now() - UPLOADS_KEPT_FOR).delete()


def import_sheet(
    organiser: Member,
    club: Club,
    sheet: ClubSheet,
    *,
    scale: int,
    people: Mapping[str, Member | None],
    films: Mapping[FilmDescription, Film | None],
    replaced: Collection[int] = (),
) -> int:
    """Returns how many nights are new. It works in steps, and is safe to run again.

    People and films that are not keys are left out. A film that maps to None is added.
    `replaced` has the ids of nights from an earlier sheet, which are deleted.
    """
    columns = _columns(organiser, club, people)
    chosen, added = dict(films), 0
    for step in batched([line for line in sheet.lines if line.film in films], NIGHTS_PER_STEP):
        for line in step:
            chosen[line.film] = chosen[line.film] or _add_film(organiser, line.film)
        added += _import_step(organiser, club, step, scale, columns, chosen)
        let_others_write()
    with transaction.atomic():
        lock_club(club.pk)
        club.nights.filter(is_imported=True, pk__in=replaced).delete()
        for name, member in people.items():
            offer_column(organiser, columns[name], member)
        club.uploads.filter(member=organiser).delete()
        queue_catalogue_jobs()
    return added


def corrected_nights(
    nights: Sequence[Night], rows: Collection[tuple[int | None, datetime.date | None]]
) -> list[Night]:
    """Imported nights that a sheet now has with another film, or on another date.

    `rows` has the film's id and the date of each of its lines.
    """
    new = set(rows) - {(night.film_id, night.date) for night in nights}
    films, dates = {film_id for film_id, _date in new}, {date for _id, date in new if date}
    return [
        night
        for night in nights
        if night.is_imported
        and (night.film_id, night.date) not in rows
        and (night.film_id in films or night.date in dates)
    ]


@transaction.atomic
def remove_imported(organiser: Member, club: Club) -> None:
    """Takes back every sheet. What members have accepted stays in their diaries."""
    lock_club(club.pk)
    require_organiser(organiser, club.pk)
    club.columns.all().delete()
    club.nights.filter(is_imported=True).delete()


@transaction.atomic
def _columns(
    organiser: Member, club: Club, people: Mapping[str, Member | None]
) -> dict[str, SheetColumn]:
    lock_club(club.pk)
    require_organiser(organiser, club.pk)
    known = {column.name.casefold(): column for column in club.columns.all()}
    columns, of_member = {}, dict[Member | None, SheetColumn]()
    for name, member in people.items():
        # A member whom the sheet calls both Tom and Tomas has one column to accept.
        column = known.get(name.casefold()) or (of_member.get(member) if member else None)
        columns[name] = column or club.columns.create(name=name)
        of_member.setdefault(member, columns[name])
    return columns


@transaction.atomic
def _import_step(
    organiser: Member,
    club: Club,
    lines: Sequence[Line],
    scale: int,
    columns: Mapping[str, SheetColumn],
    films: Mapping[FilmDescription, Film | None],
) -> int:
    organiser.lock()
    film_ids = [film.pk for line in lines if (film := films[line.film])]
    lock_films(film_ids)
    lock_club(club.pk)
    existing = list(club.nights.going_ahead().filter(film__in=film_ids))
    nights = {(night.film_id, night.date): night for night in existing}
    for line, film_id in zip(lines, film_ids, strict=True):
        if (film_id, line.date) not in nights:
            nights[film_id, line.date] = _past_night(organiser, club, line, film_id, columns)
        elif (night := nights[film_id, line.date]).pk and night.is_imported and not night.revision:
            _correct_night(night, line, columns.get(line.picker))
    added = Night.objects.bulk_create(night for night in nights.values() if night.pk is None)
    scored = {
        (night_id, member.pk)
        for night_id, members in shared_scores(organiser, existing).items()
        for member in members
    }
    withdrawn = _withdrawn_scores(existing, scored)
    scores = {}
    for line, film_id in zip(lines, film_ids, strict=True):
        night = nights[film_id, line.date]
        for name, (value, stated_scale, review, _line) in line.scores.items():
            column, top = columns.get(name), stated_scale or scale
            if column and (night.pk, column.member_id) not in scored and value <= top:
                accepted_in = withdrawn.get((column.pk, film_id, value))
                stars = half_stars(value, top)
                scores[column.pk, night.pk] = (stars, value, top, review, accepted_in)
    _store_scores(scores, existing)
    update_visibility(film_ids)
    return len(added)


def _correct_night(night: Night, line: Line, picker: SheetColumn | None) -> None:
    """For a night that nobody has edited here. It keeps its revision, which says so."""
    stored = Night.objects.filter(pk=night.pk)
    if line.theme and line.theme != night.theme:
        stored.update(theme=line.theme, title=line.theme)
    has_accepted = picker and picker.member_id and picker.member_id == night.picker_id
    if picker and picker.pk != night.sheet_picker_id and not has_accepted:
        stored.update(picker=None, sheet_picker=picker)


def _withdrawn_scores(
    nights: Sequence[Night], scored: Collection[tuple[int, int]]
) -> dict[tuple[int, int | None, float | None], int | None]:
    """Accepted scores that have left the record, by column, film and value. They stay out of it
    even when the sheet brings them on another date."""
    accepted = SheetScore.objects.filter(night__in=nights).exclude(accepted_in=None)
    rows = accepted.values_list(
        "night", "column__member", "column", "night__film", "original_score", "accepted_in"
    )
    return {
        (column_id, film_id, value): job_id
        for night_id, member_id, column_id, film_id, value, job_id in rows
        if (night_id, member_id) not in scored
    }


def _store_scores(
    scores: Mapping[tuple[int, int], tuple[object, ...]], old_nights: Sequence[Night]
) -> None:
    """By column and night. Each replaces the score that waits there, but no accepted one."""
    stored = SheetScore.objects.filter(night__in=old_nights)
    accepted = set(stored.exclude(accepted_in=None).values_list("column", "night"))
    scores = {place: score for place, score in scores.items() if place not in accepted}
    places = stored.values_list("pk", "column", "night")
    replaced = [pk for pk, column_id, night_id in places if (column_id, night_id) in scores]
    SheetScore.objects.filter(pk__in=id_list(replaced)).delete()
    fields = ["half_stars", "original_score", "original_scale", "review", "accepted_in"]
    append_rows(
        SheetScore(),
        ["column", "night", *fields],
        (place + score for place, score in scores.items()),
    )


@transaction.atomic
def _add_film(organiser: Member, film: FilmDescription) -> Film:
    """Looks once more, since the same form may have been sent twice."""
    organiser.lock()
    return match_films([film], organiser)[0].film or add_film(film, organiser)


def _past_night(
    organiser: Member, club: Club, line: Line, film_id: int, columns: Mapping[str, SheetColumn]
) -> Night:
    starts_at, ends_at = None, _LONG_AGO + datetime.timedelta(minutes=line.number)
    if line.date:
        starts_at, ends_at = span(Slot(line.date), organiser.time_zone)
    return Night(
        club=club,
        title=(line.theme or line.film.title or club.name)[:100],
        theme=line.theme,
        date=line.date,
        time_zone=organiser.time_zone,
        starts_at=starts_at,
        ends_at=min(ends_at, timezone.now()),
        film_id=film_id,
        has_vote=False,
        is_imported=True,
        sheet_picker=columns.get(line.picker),
    )
