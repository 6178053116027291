"""Seen, watchlist and favourite marks."""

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
    lock_films([film.pk])
    changes = {} if only_me is None else {"only_me": only_me}
    mark, _ = Mark.objects.update_or_create(member=member, film=film, kind=kind, defaults=changes)
    if kind == Mark.Kind.SEEN:
        take_off_watchlist(member, film, only_me=mark.only_me)


def remove_mark(member: Member, film: Film, kind: str) -> None:
    Mark.objects.filter(member=member, film=film, kind=kind).delete()


def take_off_watchlist(member: Member, film: Film, *, only_me: bool) -> None:
    """A film seen in private stays on a shared watchlist, where others would notice it go."""
    wanted = member.marks.filter(film=film, kind=Mark.Kind.WATCHLIST)
    (wanted.filter(only_me=True) if only_me else wanted).delete()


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
