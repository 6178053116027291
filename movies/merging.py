"""What becomes of a member's entries for two films that turn out to be one.

`combine_entries` leaves no two rows that would collide, so that the merge can move the rest.
"""

from collections import defaultdict
from typing import Any, TypeVar

from django.db.models import Exists, Model, OuterRef, QuerySet

from movies.diary import MAX_TAGS
from movies.imports import rating_history, undoing
from movies.imports.reading.history import Kind
from movies.models import Film, ListItem, Mark, PrivateFilm, Rating, Review, Viewing
from movies.opinions import age_order
from movies.privacy import hide_entries

M = TypeVar("M", bound=Model)


def members_with_entries(film_id: int) -> QuerySet[Any, int]:
    listers = ListItem.objects.filter(film=film_id).values_list("film_list__member", flat=True)
    return listers.union(
        *(
            model._default_manager.filter(film=film_id).values_list("member", flat=True)
            for model in (Rating, Viewing, Review, Mark, PrivateFilm)
        )
    )


def combine_entries(duplicate: Film, kept: Film) -> None:
    """Of two entries, what is left is only me if either was. The caller recounts the kept film."""
    films = [duplicate.pk, kept.pk]
    switches = PrivateFilm.objects.filter(film__in=films, scope=PrivateFilm.Scope.FILM)
    hide_entries(set(switches.values_list("member", flat=True)), films)
    for pair in _twins(PrivateFilm.objects.all(), duplicate, kept, "member_id", "scope"):
        max(pair, key=lambda switch: switch.imported).delete()
    for ratings in _twins(Rating.objects.all(), duplicate, kept, "member_id"):
        _join_ratings(*sorted(ratings, key=lambda each: (age_order(each.given_at), each.pk)))
    for marks in _twins(Mark.objects.all(), duplicate, kept, "member_id", "kind"):
        _join_marks(*sorted(marks, key=_own_first))
    for viewings in _twins(Viewing.objects.all(), duplicate, kept, "member_id", "watched_on"):
        _join_viewings(*sorted(viewings, key=_own_first))
    for items in _twins(ListItem.objects.all(), duplicate, kept, "film_list_id"):
        _join_list_items(*sorted(items, key=lambda item: item.position))


def with_twin(rows: QuerySet[M], film: Film, other: Film, *same: str) -> QuerySet[M]:
    """The film's rows that agree in some fields with a row of the other film."""
    twin = rows.filter(film=other, **{name: OuterRef(name) for name in same})
    return rows.filter(Exists(twin), film=film)


def _twins(rows: QuerySet[Any], one: Film, other: Film, *same: str) -> list[tuple[Any, Any]]:
    """Pairs of rows, one for each film. Two viewings on a day under one film stay two."""
    # One query, so that a row deleted meanwhile cannot leave its twin unpaired.
    both = with_twin(rows, one, other, *same) | with_twin(rows, other, one, *same)
    groups: defaultdict[tuple[Any, ...], tuple[list[Any], list[Any]]]
    groups = defaultdict(lambda: ([], []))
    for row in both.order_by("pk"):
        groups[tuple(getattr(row, name) for name in same)][row.film_id == one.pk].append(row)
    return [pair for group in groups.values() for pair in zip(*group, strict=False)]


def _own_first(entry: Mark | Viewing) -> tuple[bool, int]:
    """The entry that the member made here is the one to keep, so that no Undo can delete it."""
    return entry.imported, entry.pk


def _join_ratings(older: Rating, newer: Rating) -> None:
    rating_history.join(older, newer)
    newer.only_me |= older.only_me
    newer.save(update_fields=["only_me"])
    older.delete()


def _join_marks(kept: Mark, other: Mark) -> None:
    kept.only_me |= other.only_me
    kept.save(update_fields=["only_me"])
    undoing.point_rows_at(kept.member_id, kept.kind, other.pk, kept.pk)
    other.delete()


def _join_viewings(kept: Viewing, other: Viewing) -> None:
    """One viewing with the tags and reviews of both, and the stars that were logged last."""
    if other.half_stars and (not kept.half_stars or other.posted_at > kept.posted_at):
        for name in ("half_stars", "original_score", "original_scale"):
            setattr(kept, name, getattr(other, name))
    private_alone = any(each.only_me_alone for each in (kept, other))
    kept.only_me |= other.only_me
    kept.hidden_with_film = kept.only_me and not private_alone
    kept.rewatch |= other.rewatch
    kept.save()
    names = list(kept.tags.values_list("name", flat=True))
    new_tags = other.tags.exclude(name__in=names).order_by("pk")[: MAX_TAGS - len(names)]
    other.tags.filter(pk__in=[tag.pk for tag in new_tags]).update(viewing=kept)
    other.reviews.update(viewing=kept)
    undoing.point_rows_at(kept.member_id, Kind.VIEWING, other.pk, kept.pk)
    other.delete()


def _join_list_items(higher: ListItem, lower: ListItem) -> None:
    """A list with both films keeps the higher place, and both notes."""
    member_id = higher.film_list.member_id
    higher.note = "\n\n".join(dict.fromkeys(filter(None, (higher.note, lower.note))))
    higher.save(update_fields=["note"])
    if not undoing.point_rows_at(member_id, Kind.LIST_ITEM, lower.pk, higher.pk):
        # The member listed the film themselves, so no import may take it off again.
        undoing.point_rows_at(member_id, Kind.LIST_ITEM, higher.pk, higher.pk)
    lower.delete()
