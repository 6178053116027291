"""Merging a duplicate film into the one that is kept."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Model
from django.utils.translation import gettext as _

from accounts.models import Member
from clubs.locks import lock_nights
from clubs.models import Night, NightVote
from common.languages import in_english
from filmtrust.moderation.actions import record
from filmtrust.moderation.models import Action, MergedFilm, Report
from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.duplicates import drop_settled_pairs, move_pairs
from movies.catalogue.facts import merged_claims, resolve
from movies.catalogue.writes import absorb_film
from movies.locks import films_for_update, lock_members
from movies.merging import combine_entries, members_with_entries, with_twin
from movies.models import Catalogue, Film, FilmAccess
from movies.tallies import recount
from recommend.models import Dismissal


def combined(duplicate: Film, kept: Film) -> FilmDescription:
    return resolve(merged_claims(duplicate, kept))


@transaction.atomic
def merge_films(duplicate_id: int, kept_id: int, *, moderator: Member | None = None) -> None:
    if duplicate_id == kept_id:
        raise ValidationError(_("Choose two different films."), code="same_film")
    # A suspension reads ratings, and a reordering moves list items, under the member's lock alone.
    lock_members(members_with_entries(duplicate_id))
    Catalogue.lock()
    films = films_for_update([duplicate_id, kept_id]).in_bulk()
    if len(films) < 2:
        raise ValidationError(
            _("One of these films has already been merged into another."), code="film_gone"
        )
    duplicate, kept = films[duplicate_id], films[kept_id]
    lock_nights(Night.objects.filter(film=duplicate))

    combine_entries(duplicate, kept)
    with_twin(NightVote.objects.all(), duplicate, kept, "guest").delete()
    with_twin(Dismissal.objects.all(), duplicate, kept, "member").delete()
    reports = Report.objects.filter(film=duplicate)
    if moderator and not (duplicate.private and kept.private):
        with in_english():
            record(moderator, Action.Kind.MERGE, settles=reports, film=str(kept))
    reports.delete()
    move_pairs(duplicate, kept)
    FilmAccess.objects.filter(film=duplicate).delete()
    for key in foreign_keys_to(Film):
        key.model._base_manager.filter(**{key.name: duplicate}).update(**{key.name: kept})

    absorb_film(duplicate, kept)
    drop_settled_pairs(kept)
    MergedFilm.objects.create(former_id=duplicate_id, film=kept)
    recount([kept_id])


def foreign_keys_to(model: type[Model]) -> list[Any]:
    relations = [each for each in model._meta.get_fields(include_hidden=True) if not each.concrete]
    return [each.remote_field for each in relations if each.one_to_many or each.one_to_one]
