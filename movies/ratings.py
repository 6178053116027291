"""Writes to ratings. They all pass through here, which keeps the films' tallies right."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.models import Member
from movies.locks import lock_films
from movies.models import Film, Rating
from movies.stars import HALF_STARS
from movies.tallies import Vote, move_votes

OFF_THE_SCALE = "A rating is from half a star to four stars, in half stars."


def check_stars(half_stars: int | None) -> None:
    if half_stars is not None and half_stars not in HALF_STARS:
        raise ValidationError(OFF_THE_SCALE, code="off_the_scale")


@transaction.atomic
def rate_film(member: Member, film: Film, half_stars: int, *, only_me: bool | None = None) -> None:
    """Unless told otherwise, a rating that was marked only me stays so."""
    member.lock()
    current = Rating.objects.filter(member=member, film=film).first()
    unchanged = current is not None and current.half_stars == half_stars
    rating = current if current and unchanged else Rating(member=member, film=film)
    rating.half_stars = half_stars
    rating.only_me = bool(current and current.only_me) if only_me is None else only_me
    save_ratings(member, [rating])


@transaction.atomic
def save_ratings(member: Member, ratings: Collection[Rating]) -> None:
    """Stores a member's ratings of different films, each in place of any that they had."""
    for rating in ratings:
        check_stars(rating.half_stars)
    is_active = member.lock()
    film_ids = [rating.film_id for rating in ratings]
    lock_films(film_ids)
    removed = _votes(member, film_ids)
    fields = ["half_stars", "only_me", "posted_at", "imported", "original_score", "original_scale"]
    Rating.objects.bulk_create(
        [
            Rating(member=member, film_id=rating.film_id, **{f: getattr(rating, f) for f in fields})
            for rating in ratings
        ],
        update_conflicts=True,
        unique_fields=["member", "film"],
        update_fields=fields,
    )
    if is_active:
        added = [(rating.film_id, rating.half_stars) for rating in ratings if not rating.only_me]
        move_votes(removed=removed, added=added)


@transaction.atomic
def clear_ratings(member: Member, film_ids: Collection[int]) -> None:
    is_active = member.lock()
    lock_films(film_ids)
    if is_active:
        move_votes(removed=_votes(member, film_ids))
    Rating.objects.filter(member=member, film__in=film_ids).delete()


def _votes(member: Member, film_ids: Collection[int]) -> list[Vote]:
    ratings = Rating.objects.filter(member=member, film__in=film_ids, only_me=False)
    return list(ratings.values_list("film", "half_stars"))
