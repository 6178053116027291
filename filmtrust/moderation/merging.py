"""Merging a duplicate film into the one that is kept."""

from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, Model, OuterRef, QuerySet

from accounts.models import Member
from clubs.models import NightVote
from filmtrust.moderation.actions import record
from filmtrust.moderation.models import Action, MergedFilm, Report
from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.duplicates import move_pairs
from movies.catalogue.facts import merged_claims, resolve
from movies.catalogue.writes import absorb_film
from movies.locks import lock_members
from movies.models import Catalogue, Film, FilmAccess, ListItem, Mark, Rating
from movies.tallies import recount

M = TypeVar("M", bound=Model)


def combined(duplicate: Film, kept: Film) -> FilmDescription:
    return resolve(merged_claims(duplicate, kept))


@transaction.atomic
def merge_films(duplicate_id: int, kept_id: int, *, moderator: Member | None = None) -> None:
    if duplicate_id == kept_id:
        raise ValidationError("Choose two different films.", code="same_film")
    # A suspension reads ratings, and a reordering moves list items, under the member's lock alone.
    raters = Rating.objects.filter(film=duplicate_id).values_list("member", flat=True)
    listers = ListItem.objects.filter(film=duplicate_id).values_list("film_list__member", flat=True)
    lock_members(raters.union(listers))
    Catalogue.lock()
    films = Film.objects.select_for_update().order_by("pk").in_bulk([duplicate_id, kept_id])
    if len(films) < 2:
        raise ValidationError(
            "One of these films has already been merged into another.", code="film_gone"
        )
    duplicate, kept = films[duplicate_id], films[kept_id]

    _keep_newer(Rating.objects.all(), duplicate, kept, "member")
    _keep_newer(Mark.objects.all(), duplicate, kept, "member", "kind")
    _join_list_items(duplicate, kept)
    _with_twin(NightVote.objects.all(), duplicate, kept, "guest").delete()
    reports = Report.objects.filter(film=duplicate)
    if moderator and not (duplicate.private and kept.private):
        record(moderator, Action.Kind.MERGE, settles=reports, film=str(kept))
    reports.delete()
    move_pairs(duplicate, kept)
    FilmAccess.objects.filter(film=duplicate).delete()
    for key in foreign_keys_to(Film):
        key.model._base_manager.filter(**{key.name: duplicate}).update(**{key.name: kept})

    absorb_film(duplicate, kept)
    MergedFilm.objects.create(former_id=duplicate_id, film=kept)
    recount([kept_id])


def foreign_keys_to(model: type[Model]) -> list[Any]:
    relations = [each for each in model._meta.get_fields(include_hidden=True) if not each.concrete]
    return [each.remote_field for each in relations if each.one_to_many or each.one_to_one]


def _keep_newer(entries: QuerySet[Any], duplicate: Film, kept: Film, *same: str) -> None:
    """Of two entries that would become one, keeps the newer. It is only me if either was."""
    older, private = [], []
    for twins in _twins(entries, duplicate, kept, *same):
        loser, winner = sorted(twins, key=lambda entry: (entry.posted_at, entry.pk))
        older.append(loser.pk)
        if loser.only_me:
            private.append(winner.pk)
    entries.filter(pk__in=older).delete()
    entries.filter(pk__in=private).update(only_me=True)


def _join_list_items(duplicate: Film, kept: Film) -> None:
    """A list with both films keeps the higher place, and both notes."""
    for twins in _twins(ListItem.objects.all(), duplicate, kept, "film_list"):
        higher, lower = sorted(twins, key=lambda item: item.position)
        higher.note = "\n\n".join(dict.fromkeys(filter(None, (higher.note, lower.note))))
        higher.save(update_fields=["note"])
        lower.delete()


def _twins(rows: QuerySet[M], one: Film, other: Film, *same: str) -> list[tuple[M, M]]:
    """The pairs of rows, one for each film, that agree in some fields."""
    # One query, so that a row deleted meanwhile cannot leave its twin unpaired.
    both = _with_twin(rows, one, other, *same) | _with_twin(rows, other, one, *same)
    found = list(both.order_by(*same))
    return list(zip(found[::2], found[1::2], strict=True))


def _with_twin(rows: QuerySet[M], film: Film, other: Film, *same: str) -> QuerySet[M]:
    twin = rows.filter(film=other, **{name: OuterRef(name) for name in same})
    return rows.filter(Exists(twin), film=film)
