"""Writes to ratings. They all pass through here, which keeps the films' tallies right."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts.models import Member
from movies.catalogue.usage import update_visibility
from movies.locks import lock_films
from movies.models import Film, Rating
from movies.opinions import Opinion
from movies.privacy import follow_switch, remember_privacy, switch_on_if_unshared
from movies.stars import HALF_STARS
from movies.tallies import Vote, move_votes

OFF_THE_SCALE = gettext_lazy("A rating is from half a star to four stars, in half stars.")
STORED = (
    *("half_stars", "only_me", "posted_at", "has_date"),
    *("imported", "original_score", "original_scale"),
)


def check_stars(half_stars: int | None) -> None:
    if half_stars is not None and half_stars not in HALF_STARS:
        raise ValidationError(OFF_THE_SCALE, code="off_the_scale")


@transaction.atomic
def rate_film(member: Member, film: Film, half_stars: int, *, only_me: bool = False) -> None:
    """A rating that was only me stays so, until `movies.privacy` shares it."""
    give_opinion(member, film.pk, Opinion(half_stars, timezone.now()), only_me=only_me)


@transaction.atomic
def give_opinion(member: Member, film_id: int, opinion: Opinion, *, only_me: bool) -> None:
    """Makes the opinion the member's rating, whatever its age."""
    member.lock()
    rating = Rating(film_id=film_id, half_stars=opinion.half_stars, only_me=only_me)
    rating.posted_at, rating.has_date = opinion.at or timezone.now(), opinion.at is not None
    if current := member.ratings.filter(film=film_id).first():
        rating.only_me |= current.only_me
        if current.half_stars == rating.half_stars:
            rating.original_score = current.original_score
            rating.original_scale = current.original_scale
    save_ratings(member, [rating])
    if only_me:
        switch_on_if_unshared(member, [film_id])


@transaction.atomic
def save_ratings(member: Member, ratings: Collection[Rating]) -> None:
    """Stores a member's ratings of different films, each in place of any that they had."""
    for rating in ratings:
        check_stars(rating.half_stars)
    is_active = member.lock()
    film_ids = [rating.film_id for rating in ratings]
    lock_films(film_ids)
    follow_switch(member, ratings)
    removed = _votes(member, film_ids)
    Rating.objects.bulk_create(
        [
            Rating(member=member, film_id=rating.film_id, **{f: getattr(rating, f) for f in STORED})
            for rating in ratings
        ],
        update_conflicts=True,
        unique_fields=["member", "film"],
        update_fields=STORED,
    )
    if is_active:
        added = [(rating.film_id, rating.half_stars) for rating in ratings if not rating.only_me]
        move_votes(removed=removed, added=added)
    update_visibility(film_ids)


@transaction.atomic
def clear_ratings(member: Member, film_ids: Collection[int]) -> None:
    member.lock()
    lock_films(film_ids)
    remember_privacy(member, member.ratings.filter(film__in=film_ids))
    delete_ratings(member, film_ids)


@transaction.atomic
def delete_ratings(member: Member, film_ids: Collection[int]) -> None:
    """Unlike `clear_ratings`, leaves no note that a rating was only me."""
    is_active = member.lock()
    lock_films(film_ids)
    if is_active:
        move_votes(removed=_votes(member, film_ids))
    Rating.objects.filter(member=member, film__in=film_ids).delete()
    update_visibility(film_ids)


def _votes(member: Member, film_ids: Collection[int]) -> list[Vote]:
    ratings = Rating.objects.filter(member=member, film__in=film_ids, only_me=False)
    return list(ratings.values_list("film", "half_stars"))
