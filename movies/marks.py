"""Seen, watchlist and favourite marks."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Member, Viewer
from movies.catalogue.usage import update_visibility
from movies.locks import lock_films
from movies.models import Entry, Film, Mark, Rating, Viewing
from movies.privacy import follow_switch, remember_privacy, switch_on_if_unshared


@transaction.atomic
def set_mark(member: Member, film: Film, kind: str, *, only_me: bool = False) -> None:
    """A mark that was only me stays so, until `movies.privacy` shares it."""
    member.lock()
    mark = member.marks.filter(film=film, kind=kind).first() or Mark(film=film, kind=kind)
    mark.only_me |= only_me
    save_marks(member, [mark])
    if only_me:
        switch_on_if_unshared(member, [film.pk])


@transaction.atomic
def save_marks(member: Member, marks: Collection[Mark]) -> list[Mark]:
    """Stores marks in bulk. Returns those that came off the watchlist as a result."""
    for mark in marks:
        if mark.kind not in Mark.Kind.values:
            raise ValidationError(
                _("“%(kind)s” is not a kind of mark.") % {"kind": mark.kind}, code="unknown_mark"
            )
        mark.member = member
    lock_films([mark.film_id for mark in marks])
    follow_switch(member, marks)
    taken_off = take_off_watchlist(member, [mark for mark in marks if mark.kind == Mark.Kind.SEEN])
    Mark.objects.bulk_update([mark for mark in marks if mark.pk], ["only_me"])
    Mark.objects.bulk_create(mark for mark in marks if not mark.pk)
    update_visibility(mark.film_id for mark in marks)
    return taken_off


@transaction.atomic
def remove_mark(member: Member, film: Film, kind: str) -> None:
    member.lock()
    lock_films([film.pk])
    marks = member.marks.filter(film=film, kind=kind)
    remember_privacy(member, marks)
    marks.delete()
    update_visibility([film.pk])


def take_off_watchlist(member: Member, seen: Collection[Mark | Viewing]) -> list[Mark]:
    """A film seen in private stays on a shared watchlist, where others would notice it go."""
    openly = {entry.film_id for entry in seen if not entry.only_me}
    wanted = member.marks.filter(film__in={each.film_id for each in seen}, kind=Mark.Kind.WATCHLIST)
    taken_off = [mark for mark in wanted if mark.only_me or mark.film_id in openly]
    Mark.objects.filter(pk__in=[mark.pk for mark in taken_off]).delete()
    return taken_off


def seen_film_ids(viewer: Viewer, member_id: int) -> QuerySet[Entry, int]:
    """The films that a member has rated, logged or marked seen, as far as the viewer may know."""
    rated, logged, marked = (
        entries.visible_to(viewer).filter(member=member_id).values_list("film", flat=True)
        for entries in (Rating.objects, Viewing.objects, Mark.objects.filter(kind=Mark.Kind.SEEN))
    )
    return rated.union(logged, marked)
