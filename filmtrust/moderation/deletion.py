"""Deleting an account: the member vanishes in one short transaction, and is erased in steps.

The steps follow the foreign keys that lead to a member, so a new model needs no code here. They
keep no state, so a job that was cut off starts again with whatever is left.
"""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import CASCADE, SET_NULL, Model, QuerySet
from django_tasks import task

from accounts.administration import refuse_if_last_administrator
from accounts.models import Member
from clubs.locks import lock_nights
from clubs.membership import leave_everything
from clubs.models import Night
from common.batching import let_others_write
from common.queues import SLOW
from filmtrust.moderation.merging import foreign_keys_to
from movies.catalogue.usage import delete_unused_films, update_visibility
from movies.locks import lock_members
from movies.models import Catalogue, Film, Rating
from movies.tallies import recount, rows_to_recount
from recommend.network import discard_snapshot
from social.changes import changing_network, edges_touching

ROWS_PER_STEP = 1_000
STEPS_IN_REQUEST = 2  # Enough for most members, who are then gone before the page answers.
STEPS_PER_JOB = 50


def delete_account(member: Member) -> None:
    """Signs the member out everywhere, and frees their user name and address at once."""
    _hide(member)
    discard_snapshot()
    if not _erase(member.pk, STEPS_IN_REQUEST):
        erase_account.enqueue(member.pk)


@task(queue_name=SLOW, priority=-5)
def erase_account(member_id: int) -> None:
    """Queues itself again rather than run for long, so that imports get their turn."""
    if not _erase(member_id, STEPS_PER_JOB):
        erase_account.enqueue(member_id)


def resume_erasures() -> None:
    """For an account whose job was lost. A second job for the same account does no harm."""
    for member_id in _deleted().values_list("pk", flat=True):
        erase_account.enqueue(member_id)


def _deleted() -> QuerySet[Member]:
    return Member.objects.filter(is_active=False, is_deleted=True)


def _hide(member: Member) -> None:
    with changing_network() as changed:
        refuse_if_last_administrator(member)
        member.lock()
        leave_everything(member)
        changed.extend(edges_touching(member))
        Member.objects.filter(pk=member.pk).update(
            is_active=False,
            is_deleted=True,
            username=f"deleted-{secrets.token_hex(8)}",
            password=make_password(None),
            role=Member.Role.MEMBER,
            **dict.fromkeys(["email", "display_name", "search_name", "bio"], ""),
        )
        EmailAddress.objects.filter(user=member).delete()


def _erase(member_id: int, most_steps: int) -> bool:
    """True once the member is gone. Small steps count for their share of a full one."""
    if not _deleted().filter(pk=member_id).exists():
        return True
    steps, rows = 0, 0
    # Another member's write can add a row that points to one being deleted. The next run gets it.
    with suppress(IntegrityError):
        for erased in _steps(member_id):
            rows += erased
            if rows >= ROWS_PER_STEP:
                steps, rows = steps + 1, 0
                if steps == most_steps:
                    return False
                let_others_write()
        return True
    return False


def _steps(member_id: int) -> Iterator[int]:
    """Each item is one transaction's number of rows. Ratings go first, to mend the averages."""
    while step := _erase_ratings(member_id):
        work, film_ids = step
        _release_films(film_ids)
        yield work
    for key, path in _keys_leading_to(Member):
        rows = key.model._base_manager.filter(**{path: member_id})
        while ids := list(rows.order_by().values_list("pk", flat=True)[:ROWS_PER_STEP]):
            _release_films(_erase_rows(member_id, key, ids))
            yield len(ids)
    with transaction.atomic():
        _deleted().filter(pk=member_id).delete()


def _release_films(film_ids: list[int]) -> None:
    update_visibility(film_ids)
    delete_unused_films(film_ids)


@transaction.atomic
def _erase_ratings(member_id: int) -> tuple[int, list[int]] | None:
    """Returns the work done, in rows, and the films. None when no rating is left."""
    lock_members([member_id])
    ratings = Rating.objects.filter(member=member_id)
    films = list(ratings.values_list("film", "film__rating_count")[:ROWS_PER_STEP])
    work = list(accumulate(rows_to_recount(count) for _, count in films))
    if not work:
        return None
    size = max(1, sum(total <= ROWS_PER_STEP for total in work))
    film_ids = [film_id for film_id, _ in films[:size]]
    # Counts afresh, because a merge may have left this member's vote out already.
    recount(film_ids)
    ratings.filter(film__in=film_ids).delete()
    return work[size - 1], film_ids


@transaction.atomic
def _erase_rows(member_id: int, key: Any, ids: list[Any]) -> list[int]:
    """Returns the films that the rows named."""
    rows = key.model._base_manager.filter(pk__in=ids)
    _lock(member_id, rows, ids)
    if key.remote_field.on_delete is SET_NULL:
        rows.update(**{key.name: None})
        return []
    # Skips rows such as FilmAccess: releasing their films would create them again, without end.
    names_films = hasattr(key.model, "film_id") and getattr(key.model, "FILM_USE", "") != "none"
    film_ids = list(filter(None, rows.values_list("film", flat=True))) if names_films else []
    rows.delete()
    return film_ids


def _lock(member_id: int, rows: QuerySet[Any], ids: list[Any]) -> None:
    """The rows may be members whom they invited, films that they added or nights that they ran."""
    lock_members([member_id, *ids] if rows.model is Member else [member_id])
    if rows.model is Film:
        Catalogue.lock()
    elif rows.model is Night:
        lock_nights(rows)
    list(rows.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def _keys_leading_to(model: type[Model], path: str = "pk") -> Iterator[tuple[Any, str]]:
    """Each key with its path to the member, after the keys that point to its own model."""
    for key in foreign_keys_to(model):
        onward = f"{key.name}__{path}"
        if key.remote_field.on_delete is CASCADE and key.model is not model:
            yield from _keys_leading_to(key.model, onward)
        if key.remote_field.on_delete in (CASCADE, SET_NULL):
            yield key, onward
