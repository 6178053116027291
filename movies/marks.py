"""Seen, watchlist and favourite marks."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Member, Viewer
from movies.locks import lock_films
from movies.models import Entry, Film, Mark, Rating, Viewing
from movies.ratings import rate_film


@transaction.atomic
def set_mark(member: Member, film: Film, kind: str, *, only_me: bool | None = None) -> None:
    """Unless told otherwise, a mark that was only me stays so."""
    member.lock()
    mark = member.marks.filter(film=film, kind=kind).first() or Mark(film=film, kind=kind)
    if only_me is not None:
        mark.only_me = only_me
    save_marks(member, [mark])


@transaction.atomic
def save_marks(member: Member, marks: Collection[Mark]) -> list[Mark]:
    """Stores marks in bulk. Returns those that came off the watchlist as a result."""
    for mark in marks:
        if mark.kind not in Mark.Kind.values:
            raise ValidationError(f"“{mark.kind}” is not a kind of mark.", code="unknown_mark")
        mark.member = member
    lock_films([mark.film_id for mark in marks])
    taken_off = take_off_watchlist(member, [mark for mark in marks if mark.kind == Mark.Kind.SEEN])
    Mark.objects.bulk_update([mark for mark in marks if mark.pk], ["only_me"])
    Mark.objects.bulk_create(mark for mark in marks if not mark.pk)
    return taken_off


def remove_mark(member: Member, film: Film, kind: str) -> None:
    Mark.objects.filter(member=member, film=film, kind=kind).delete()


def take_off_watchlist(member: Member, seen: Collection[Mark | Viewing]) -> list[Mark]:
    """A film seen in private stays on a shared watchlist, where others would notice it go."""
    openly = {entry.film_id for entry in seen if not entry.only_me}
    wanted = member.marks.filter(film__in={each.film_id for each in seen}, kind=Mark.Kind.WATCHLIST)
    taken_off = [mark for mark in wanted if mark.only_me or mark.film_id in openly]
    Mark.objects.filter(pk__in=[mark.pk for mark in taken_off]).delete()
    return taken_off


@transaction.atomic
def set_only_me(member: Member, film: Film, kind: str, *, only_me: bool) -> None:
    """Hides or shares a mark that exists. A rating goes with `seen`, which it implies."""
    member.lock()
    lock_films([film.pk])  # Or a mark that a merge had just moved would stay shared, unsaid.
    rating = member.ratings.filter(film=film).first() if kind == Mark.Kind.SEEN else None
    if rating:
        rate_film(member, film, rating.half_stars, only_me=only_me)
    member.marks.filter(film=film, kind=kind).update(only_me=only_me)


def seen_film_ids(viewer: Viewer, member_id: int) -> QuerySet[Entry, int]:
    """The films that a member has rated, logged or marked seen, as far as the viewer may know."""
    rated, logged, marked = (
        entries.visible_to(viewer).filter(member=member_id).values_list("film", flat=True)
        for entries in (Rating.objects, Viewing.objects, Mark.objects.filter(kind=Mark.Kind.SEEN))
    )
    return rated.union(logged, marked)
