"""What a member can answer to a suggestion: "Not for me" or "Seen it". Both can be undone."""

from enum import StrEnum

from django.db import transaction

from accounts.models import Member
from movies.catalogue.usage import update_visibility
from movies.locks import lock_films
from movies.marks import remove_mark, set_mark
from movies.models import Film, Mark


class Wanted(StrEnum):
    """How a film stood on the watchlist before "Seen it" took it off."""

    NO = "no"
    SHARED = "shared"
    ONLY_ME = "only_me"


@transaction.atomic
def dismiss_film(member: Member, film: Film) -> None:
    member.lock()
    lock_films([film.pk])
    member.dismissals.get_or_create(film=film)
    update_visibility([film.pk])


@transaction.atomic
def undo_dismissal(member: Member, film: Film) -> None:
    member.lock()
    lock_films([film.pk])
    member.dismissals.filter(film=film).delete()
    update_visibility([film.pk])


@transaction.atomic
def mark_seen(member: Member, film: Film) -> Wanted:
    """Returns what `undo_seen` needs."""
    member.lock()
    wish = member.marks.filter(film=film, kind=Mark.Kind.WATCHLIST).first()
    set_mark(member, film, Mark.Kind.SEEN)
    if wish is None:
        return Wanted.NO
    return Wanted.ONLY_ME if wish.only_me else Wanted.SHARED


@transaction.atomic
def undo_seen(member: Member, film: Film, wanted: Wanted) -> None:
    member.lock()
    if wanted != Wanted.NO:
        set_mark(member, film, Mark.Kind.WATCHLIST, only_me=wanted == Wanted.ONLY_ME)
    remove_mark(member, film, Mark.Kind.SEEN)
