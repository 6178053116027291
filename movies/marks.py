"""Seen, watchlist and favourite marks."""

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Member, Viewer
from movies.models import Film, Mark, Rating, Viewing


@transaction.atomic
def set_mark(member: Member, film: Film, kind: str, *, only_me: bool | None = None) -> None:
    """Unless told otherwise, a mark that was only me stays so."""
    changes = {} if only_me is None else {"only_me": only_me}
    Mark.objects.update_or_create(member=member, film=film, kind=kind, defaults=changes)
    if kind == Mark.Kind.SEEN:
        remove_mark(member, film, Mark.Kind.WATCHLIST)


def remove_mark(member: Member, film: Film, kind: str) -> None:
    Mark.objects.filter(member=member, film=film, kind=kind).delete()


def seen_film_ids(viewer: Viewer, member: Member) -> QuerySet[Rating, int]:
    """The films that a member has rated, logged or marked seen, as far as the viewer may know."""
    rated, logged, marked = (
        entries.visible_to(viewer).filter(member=member).values_list("film", flat=True)
        for entries in (Rating.objects, Viewing.objects, Mark.objects.filter(kind=Mark.Kind.SEEN))
    )
    return rated.union(logged, marked)
