"""Row locks for writes: members in order of id, then films."""

from collections.abc import Collection, Iterable

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy

from accounts.models import Member
from movies.models import Catalogue, Film

# Changing this many holds the catalogue's lock for a fraction of a second.
FILMS_PER_STEP = 500
FILM_IS_GONE = gettext_lazy(
    "That film has just been merged into another, or removed. Please try again."
)


def lock_members(member_ids: Iterable[int]) -> None:
    members = Member.objects.select_for_update(no_key=True).order_by("pk")
    list(members.filter(pk__in=member_ids).values_list("pk"))


def lock_films(film_ids: Collection[int]) -> None:
    """Holds off a merge until the transaction ends, or refuses if one came first."""
    if len(films_for_update(film_ids).values_list("pk")) < len(set(film_ids)):
        raise ValidationError(FILM_IS_GONE, code="film_gone")


def films_for_update(film_ids: Collection[int]) -> QuerySet[Film]:
    """Only the catalogue's holder may lock several films, so no two writes wait for each other."""
    if len(set(film_ids)) > 1:
        Catalogue.lock()
    # A stronger lock would also hold up the foreign key checks of a write that is committing.
    return Film.objects.select_for_update(no_key=True).filter(pk__in=film_ids)
