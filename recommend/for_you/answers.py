"""What a member can answer to a suggestion: "Not for me" or "Seen it". Both can be undone."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from movies.catalogue.usage import update_visibility
from movies.locks import lock_films
from movies.marks import remove_mark, set_mark
from movies.models import Film, Mark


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
def mark_seen(member: Member, film: Film) -> Mark | None:
    """Returns the film's place on the watchlist, which `undo_seen` can give back."""
    member.lock()
    wish = member.marks.filter(film=film, kind=Mark.Kind.WATCHLIST).first()
    set_mark(member, film, Mark.Kind.SEEN)
    return wish


@transaction.atomic
def undo_seen(
    member: Member, film: Film, *, wanted_since: datetime | None, only_me: bool = False
) -> None:
    member.lock()
    if wanted_since:
        set_mark(member, film, Mark.Kind.WATCHLIST, only_me=only_me)
        wish = member.marks.filter(film=film, kind=Mark.Kind.WATCHLIST)
        wish.update(posted_at=min(wanted_since, timezone.now()))
    remove_mark(member, film, Mark.Kind.SEEN)
