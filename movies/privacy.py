"""The only-me switch that a member has for each film.

While it is on, all their entries for the film are only me, those that they add later too. While it
is off, one entry can still be only me on its own, such as a private viewing of a film they share.
Reads need only each entry's `only_me`, which the functions here keep in step with the switch.
"""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import Exists, OuterRef

from accounts.models import Member
from movies.catalogue.usage import update_visibility
from movies.locks import lock_films
from movies.models import Film, ListItem, Mark, PrivateFilm, Rating, Review, Viewing
from movies.tallies import move_votes

Scope = PrivateFilm.Scope
_ENTRIES = (Rating, Viewing, Review, Mark)


@transaction.atomic
def set_only_me(member: Member, film: Film, *, only_me: bool) -> None:
    """Turning it off leaves private the viewings and reviews that were marked so on their own."""
    if only_me:
        hide_films(member, [film.pk])
        member.private_films.filter(film=film).update(imported=False)
        return
    is_active = member.lock()
    lock_films([film.pk])
    member.private_films.filter(film=film).delete()
    rating = member.ratings.filter(film=film, only_me=True)
    if is_active:
        move_votes(added=list(rating.values_list("film", "half_stars")))
    for rows in (rating, member.marks, ListItem.objects.filter(film_list__member=member)):
        rows.filter(film=film).update(only_me=False)
    for posts in (member.viewings, member.reviews):
        posts.filter(film=film, hidden_with_film=True).update(only_me=False, hidden_with_film=False)
    update_visibility([film.pk])


@transaction.atomic
def share_everything(member: Member, film: Film) -> None:
    """Turns the switch off, and shares the entries that were only me on their own as well."""
    set_only_me(member, film, only_me=False)
    for posts in (member.viewings, member.reviews):
        posts.filter(film=film).update(only_me=False)
    update_visibility([film.pk])


@transaction.atomic
def hide_films(member: Member, film_ids: Collection[int], *, imported: bool = False) -> None:
    is_active = member.lock()
    lock_films(film_ids)  # Or an entry that a merge had just moved would stay shared.
    _add_switches(member, film_ids, imported)
    if is_active:
        shared = member.ratings.filter(film__in=film_ids, only_me=False)
        move_votes(removed=list(shared.values_list("film", "half_stars")))
    hide_entries([member.pk], film_ids)
    update_visibility(film_ids)


def hide_entries(member_ids: Collection[int], film_ids: Collection[int]) -> None:
    """The caller keeps the films' tallies right."""
    shared = {"film__in": film_ids, "only_me": False}
    for model in _ENTRIES:
        flags = {"hidden_with_film": True} if model in (Viewing, Review) else {}
        model.objects.filter(member__in=member_ids, **shared).update(only_me=True, **flags)
    ListItem.objects.filter(film_list__member__in=member_ids, **shared).update(only_me=True)


def follow_switch(
    member: Member, entries: Collection[Rating | Viewing | Review | Mark | ListItem]
) -> None:
    """Call on entries about to be saved, whose `only_me` is what was asked for each of them."""
    switches = member.private_films.filter(film__in={entry.film_id for entry in entries})
    scopes = set(switches.values_list("film", "scope"))
    for entry in entries:
        is_on = (entry.film_id, Scope.FILM) in scopes
        if isinstance(entry, Viewing | Review):
            entry.hidden_with_film = is_on and not entry.only_me
        elif isinstance(entry, Rating | Mark):
            is_on |= (entry.film_id, _scope_of(entry)) in scopes
        entry.only_me |= is_on


def switch_on_if_unshared(
    member: Member, film_ids: Collection[int], *, imported: bool = False
) -> None:
    """For films just given an only-me entry. Turns the switch on where that hides nothing more."""
    shared = {"film": OuterRef("pk"), "only_me": False}
    listed = ListItem.objects.filter(film_list__member=member, film_list__only_me=False, **shared)
    unshared = Film.objects.filter(
        *(~Exists(model.objects.filter(member=member, **shared)) for model in _ENTRIES),
        ~Exists(listed),
        pk__in=film_ids,
    )
    if found := list(unshared.values_list("pk", flat=True)):
        _add_switches(member, found, imported)
        hide_entries([member.pk], found)  # Its places in only-me lists, which may be shared later.


def remember_privacy(member: Member, removed: Iterable[Rating | Mark]) -> None:
    """An only-me rating or mark that is taken off and put back must come back only me."""
    rows = [
        PrivateFilm(member=member, film_id=entry.film_id, scope=_scope_of(entry))
        for entry in removed
        if entry.only_me
    ]
    PrivateFilm.objects.bulk_create(rows, ignore_conflicts=True)


def drop_imported_switches(member: Member, film_ids: Collection[int]) -> None:
    """Of the switches that imports turned on, deletes those that no longer cover any entry."""
    same = {"film": OuterRef("film")}
    member.private_films.filter(
        *(~Exists(model.objects.filter(member=member, **same)) for model in _ENTRIES),
        ~Exists(ListItem.objects.filter(film_list__member=member, **same)),
        film__in=film_ids,
        imported=True,
    ).delete()


def private_film_ids(member: Member, film_ids: Collection[int]) -> set[int]:
    switches = member.private_films.filter(film__in=film_ids, scope=Scope.FILM)
    return set(switches.values_list("film", flat=True))


def _add_switches(member: Member, film_ids: Collection[int], imported: bool) -> None:
    rows = [PrivateFilm(member=member, film_id=pk, imported=imported) for pk in film_ids]
    PrivateFilm.objects.bulk_create(rows, ignore_conflicts=True)


def _scope_of(entry: Rating | Mark) -> str:
    return entry.kind if isinstance(entry, Mark) else Scope.RATING
