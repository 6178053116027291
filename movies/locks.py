"""Row locks for writes. Members come before films, and each in order of id, so none deadlocks."""

from collections.abc import Collection, Iterable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy

from accounts.models import Member
from movies.models import Film

FILM_IS_GONE = gettext_lazy(
    "That film has just been merged into another, or removed. Please try again."
)


def lock_members(member_ids: Iterable[int]) -> None:
    members = Member.objects.select_for_update(no_key=True).order_by("pk")
    list(members.filter(pk__in=member_ids).values_list("pk"))


def lock_films(film_ids: Collection[int]) -> None:
    """Holds off a merge until the transaction ends, or refuses if one came first."""
    films = Film.objects.select_for_update(no_key=True).order_by("pk")
    if len(films.filter(pk__in=film_ids).values_list("pk")) < len(set(film_ids)):
        raise ValidationError(FILM_IS_GONE, code="film_gone")
