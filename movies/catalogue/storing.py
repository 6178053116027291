"""Saves films, under the catalogue's lock, so that an outside id names only one."""

import time
from collections.abc import Sequence

from django.db.models import Max

from common.batching import batched
from movies.catalogue.comparing import Evidence, have_different_ids
from movies.catalogue.descriptions import ID_FIELDS, FilmDescription
from movies.models import Film, LikelyDuplicate

_WRITTEN = (
    *FilmDescription.__dataclass_fields__,
    *("claims", "checked", "member_added", "added_by", "added_at", "revision"),
)


def store_films(*, added: Sequence[Film] = (), changed: Sequence[Film] = ()) -> None:
    """Under the catalogue's lock revisions commit in order, so that no index can miss one."""
    if not (added or changed):
        return
    # A film just merged away drops out.
    by_id = {film.pk: film for film in changed}
    rows = Film.objects.filter(pk__in=by_id).order_by("pk")
    changed = [by_id[film_id] for film_id in rows.values_list("pk", flat=True)]
    pairs = [pair for name in ID_FIELDS for pair in _share_out(name, [*changed, *added])]
    latest = Film.objects.aggregate(latest=Max("revision", default=0))["latest"]
    for revision, film in enumerate([*changed, *added], start=max(latest + 1, time.time_ns())):
        film.revision = revision
    # An upsert, because `bulk_update` takes several times as long.
    Film.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["id"], update_fields=_WRITTEN
    )
    Film.objects.bulk_create(added, batch_size=1_000)
    LikelyDuplicate.note(((one.pk, other.pk) for one, other in pairs), shares_id=True)


def _share_out(name: str, films: list[Film]) -> list[tuple[Film, Film]]:
    """An id stays with its holder, unless a source gives it against a member's word.

    Returns the pairs that wanted the same id and may be one film.
    """
    blank = getattr(FilmDescription(""), name)
    saved = {film.pk: film for film in films if film.pk}
    holders: dict[object, Film] = {}
    released = []
    for batch in batched({getattr(film, name) for film in films} - {blank}):
        held = dict(Film.objects.filter(**{f"{name}__in": batch}).values_list("pk", name))
        others = Film.objects.in_bulk(held.keys() - saved.keys())
        for pk, value in held.items():
            film = saved.get(pk) or others[pk]
            if getattr(film, name) == value:
                holders[value] = film
            else:
                released.append(pk)
    pairs = []
    for film in films:
        value = getattr(film, name)
        if not value or (holder := holders.setdefault(value, film)) is film:
            continue
        ours, theirs = Evidence(film), Evidence(holder)
        if not have_different_ids(ours, theirs):
            pairs.append((film, holder))
        if ours.vouches_for(name) and not theirs.vouches_for(name):
            holders[value] = film
            setattr(holder, name, blank)
            released.append(holder.pk)
        else:
            setattr(film, name, blank)
    if released:
        Film.objects.filter(pk__in=filter(None, released)).update(**{name: blank})
    return pairs
