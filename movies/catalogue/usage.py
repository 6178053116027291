"""A film that a member added lasts as long as something uses it, and is as private as its uses.

Every foreign key to `Film` is a use. A row is shared unless it, or its list, is marked only me.
A model sets `FILM_USE = "private"` if its rows are never shared, or `"none"` if they are no use.
"""

from collections.abc import Collection, Iterable, Iterator
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Member
from common.batching import batched, let_others_write
from movies.locks import FILMS_PER_STEP, films_for_update
from movies.models import Catalogue, Film, FilmAccess, ListItem

UNUSED_FOR = timedelta(days=1)


class _Use(NamedTuple):
    rows: QuerySet[Any]
    film: str
    member: str
    shared: Q | None  # Which rows are shared: None for none of them, an empty Q for all.

    @property
    def has_owner(self) -> bool:
        """What is always shared, such as a night, belongs to several members."""
        return self.shared != Q()

    def unshared(self, film: Film) -> QuerySet[Any]:
        rows = self.rows.filter(**{self.film: film})
        return rows.exclude(self.shared) if self.shared else rows

    def exists(self, condition: Q | None = None) -> Exists:
        return Exists(self.rows.filter(condition or Q(), **{self.film: OuterRef("pk")}))


def _uses() -> Iterator[_Use]:
    for relation in Film._meta.get_fields(include_hidden=True):
        if not (relation.one_to_many or relation.one_to_one):
            continue
        key: Any = relation.remote_field
        rows, kind = key.model._base_manager.all(), getattr(key.model, "FILM_USE", "")
        if key.model is ListItem:
            listed = Q(film_list__only_me=False, only_me=False)
            yield _Use(rows, key.name, "film_list__member", listed)
        elif kind == "private":
            yield _Use(rows, key.name, "member", None)
        elif kind != "none":
            shared = Q(only_me=False) if hasattr(key.model, "only_me") else Q()
            yield _Use(rows, key.name, "member", shared)


@transaction.atomic(savepoint=False)
def update_visibility(film_ids: Iterable[int], *, lapsed: bool = False) -> None:
    """Call in any write that adds or deletes a use, or changes whether it is only me.

    Only the private use of whoever added a film hides it at once. Anyone else's hides it when it
    has `lapsed`, which is when it would be deleted if unused: any sooner would give them away.
    """
    for batch in batched(sorted(set(film_ids))):
        added = Film.objects.filter(pk__in=batch, member_added=True).values_list("pk", flat=True)
        locked = films_for_update(list(added)).filter(member_added=True)
        if rows := list(locked.values_list("pk", "private", "added_by")):
            _update_visibility(rows, lapsed)


def _update_visibility(films: Collection[tuple[int, bool, int | None]], lapsed: bool) -> None:
    uses, was_private = list(_uses()), {pk: private for pk, private, _ in films}
    unshared = Film.objects.filter(
        *(~use.exists(use.shared) for use in uses if use.shared is not None), pk__in=was_private
    )
    unshared_ids = set(unshared.values_list("pk", flat=True))
    if revealed := [pk for pk in was_private.keys() - unshared_ids if was_private[pk]]:
        reveal(revealed)
    if not unshared_ids:
        return
    owners = {
        pair
        for use in uses
        if use.has_owner
        for pair in use.rows.filter(**{f"{use.film}__in": unshared_ids}).values_list(
            use.film, use.member
        )
    }
    # A film with no use at all stays as it was.
    used = {film_id for film_id, _ in owners}
    hidden = {
        pk
        for pk, private, adder in films
        if pk in used and (private or lapsed or (pk, adder) in owners)
    }
    Film.objects.filter(pk__in=hidden).update(private=True)
    give_access(pair for pair in owners if pair[0] in hidden)
    if lapsed:  # For anyone else who had it, the film goes as it would without these owners.
        access = FilmAccess.objects.filter(film__in=hidden).values_list("pk", "film", "member")
        stale = [pk for pk, film_id, member_id in access if (film_id, member_id) not in owners]
        FilmAccess.objects.filter(pk__in=stale).delete()


def reveal(film_ids: Iterable[int]) -> None:
    for batch in batched(film_ids):
        Film.objects.filter(pk__in=batch).update(private=False)
        FilmAccess.objects.filter(film__in=batch).delete()


def give_access(films_and_members: Iterable[tuple[int, int]]) -> None:
    rows = [FilmAccess(film_id=film, member_id=member) for film, member in films_and_members]
    FilmAccess.objects.bulk_create(rows, ignore_conflicts=True)


def unused(films: QuerySet[Film]) -> QuerySet[Film]:
    return films.filter(*(~use.exists() for use in _uses()))


def is_shared(film: Film) -> bool:
    shared = (use.exists(use.shared) for use in _uses() if use.shared is not None)
    return Film.objects.filter(Q(*shared, _connector=Q.OR), pk=film.pk).exists()


def only_me_owners(film: Film) -> set[int]:
    """The ids of the members who have an only-me entry about the film."""
    return {
        member_id
        for use in _uses()
        if use.shared
        for member_id in use.unshared(film).values_list(use.member, flat=True)
    }


def move_unshared_uses(film: Film, to: Film, member_ids: Collection[int]) -> None:
    for use in _uses():
        if use.has_owner:
            use.unshared(film).filter(**{f"{use.member}__in": member_ids}).update(**{use.film: to})


def used_by_others(film: Film, member: Member) -> bool:
    for use in _uses():
        rows = use.rows.filter(**{use.film: film})
        if (rows.exclude(**{use.member: member}) if use.has_owner else rows).exists():
            return True
    return False


def tend_members_films() -> None:
    """A chore. A film that was added by hand has a day to gain its first use."""
    added = Film.objects.filter(member_added=True)
    old = added.exclude(added_at__gt=timezone.now() - UNUSED_FOR)
    old_ids = set(old.values_list("pk", flat=True))
    for batch in batched(list(added.values_list("pk", flat=True)), FILMS_PER_STEP):
        update_visibility(old_ids.intersection(batch), lapsed=True)
        update_visibility(set(batch) - old_ids)
        delete_unused_films(unused(old.filter(pk__in=batch)).values_list("pk", flat=True))
        let_others_write()


def delete_unused_films(film_ids: Iterable[int]) -> None:
    """Of these films, deletes those that a member added and that nothing uses.

    Those that have only private uses are hidden, which looks the same to everyone else.
    """
    for batch in batched(sorted(set(film_ids))):
        with transaction.atomic():
            Catalogue.lock()
            added = films_for_update(batch).filter(member_added=True)
            # Locked first, so that an entry being written is either seen or refused.
            locked = list(added.values_list("pk", flat=True))
            unused(Film.objects.filter(pk__in=locked)).delete()
            update_visibility(locked, lapsed=True)
