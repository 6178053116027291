"""Tidying the catalogue: merging the listed duplicates, and deleting junk."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Member
from clubs.locks import lock_nights
from clubs.models import Night
from common.languages import in_english
from filmtrust.moderation.actions import record
from filmtrust.moderation.merging import merge_films
from filmtrust.moderation.models import Action, Report
from movies.catalogue.duplicates import duplicate_and_kept, is_sure, open_pairs
from movies.catalogue.usage import is_shared
from movies.catalogue.writes import remove_film
from movies.locks import films_for_update, lock_members
from movies.merging import members_with_entries
from movies.models import Catalogue, Film, LikelyDuplicate


def merge_pairs(pair_ids: Sequence[int], moderator: Member) -> int:
    """Returns how many it merged. A pair drops out once either of its films has gone."""
    merged = 0
    for pair_id in pair_ids:
        if pair := open_pairs(moderator).filter(pk=pair_id).first():
            merged += _merge(pair, moderator)
    return merged


def merge_sure_duplicates() -> None:
    """Merges the films that were given the same id, where their facts agree."""
    pairs = LikelyDuplicate.objects.filter(shares_id=True, dismissed=False).order_by("pk")
    last = 0
    while pair := pairs.filter(pk__gt=last).select_related("film", "other").first():
        last = pair.pk
        if is_sure(pair):
            _merge(pair, None)


def _merge(pair: LikelyDuplicate, moderator: Member | None) -> bool:
    duplicate, kept = duplicate_and_kept(pair)
    try:
        merge_films(duplicate.pk, kept.pk, moderator=moderator)
    except ValidationError as refusal:
        if refusal.code != "film_gone":
            raise
        return False
    return True


def can_delete(film: Film) -> bool:
    """A catalogue's film is no junk once members use it."""
    return film.member_added or not is_shared(film)


@transaction.atomic
def delete_film(film_id: int, moderator: Member) -> None:
    """Deletes a junk film, with the shared entries about it."""
    lock_members(members_with_entries(film_id))
    Catalogue.lock()
    for film in films_for_update([film_id]).filter(private=False):
        if not can_delete(film):
            raise ValidationError(
                _("Members use this film. Correct it, or merge it into another."),
                code="film_in_use",
            )
        reports = Report.objects.filter(film=film)
        with in_english():
            record(moderator, Action.Kind.DELETE_FILM, settles=reports, film=str(film))
        lock_nights(Night.objects.filter(film=film))
        remove_film(film)
