"""Writes to the diary, and what they do to a member's rating, watchlist and reviews."""

from collections.abc import Collection
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import Member
from movies.locks import lock_films
from movies.marks import take_off_watchlist
from movies.models import Film, Tag, Viewing
from movies.models.entries import NEWEST_FIRST
from movies.ratings import check_stars, rate_film
from movies.reviews import write_review
from movies.years import FIRST_VIEWING_YEAR

# An undated viewing counts as earlier than any dated one.
LATEST_FIRST = (F("watched_on").desc(nulls_last=True), *NEWEST_FIRST)

MAX_TAGS = 50
MAX_TAG_LENGTH = 60
DOUBLE_SUBMIT = timedelta(minutes=5)


@transaction.atomic
def log_viewing(
    member: Member,
    film: Film,
    *,
    watched_on: date | None = None,
    half_stars: int | None = None,
    rewatch: bool = False,
    tags: Collection[str] = (),
    only_me: bool = False,
    text: str = "",
    spoiler: bool = False,
) -> Viewing:
    """`text` is an optional review. Sending the same viewing twice in a row logs it once."""
    _check_date(member, watched_on)
    check_stars(half_stars)
    member.lock()
    lock_films([film.pk])
    fields = {
        "film": film,
        "watched_on": watched_on,
        "half_stars": half_stars,
        "rewatch": rewatch,
        "only_me": only_me,
    }
    just_now = timezone.now() - DOUBLE_SUBMIT
    viewing = member.viewings.filter(posted_at__gt=just_now, imported=False, **fields).first()
    if viewing is None:
        viewing = member.viewings.create(**fields)
        if viewing == _latest(member, film):
            _adopt_stars(viewing)
    take_off_watchlist(member, film, only_me=only_me)
    _attach(viewing, tags, text, spoiler)
    return viewing


@transaction.atomic
def edit_viewing(
    viewing: Viewing,
    *,
    watched_on: date | None,
    half_stars: int | None,
    rewatch: bool,
    tags: Collection[str],
    only_me: bool,
    text: str = "",
    spoiler: bool = False,
) -> None:
    """Making a viewing only me hides its reviews and the rating that it gave. Sharing it again
    shares nothing else. `text` adds a review."""
    member, film = viewing.member, viewing.film
    member.lock()
    lock_films([film.pk])
    before = member.viewings.filter(pk=viewing.pk).first()
    if before is None:
        raise ValidationError("That diary entry has been deleted.")
    if watched_on != before.watched_on:
        _check_date(member, watched_on)
    check_stars(half_stars)
    latest_before = _latest(member, film)

    viewing.watched_on, viewing.rewatch, viewing.only_me = watched_on, rewatch, only_me
    viewing.half_stars = half_stars
    if half_stars != before.half_stars:
        viewing.original_score = viewing.original_scale = None
    viewing.save()
    _attach(viewing, tags, text, spoiler)

    if not only_me:
        latest = _latest(member, film)
        has_new_stars = half_stars != before.half_stars or before.only_me
        # An edit to anything else must not undo a rating that was given since the viewing.
        if latest != latest_before or (latest == viewing and has_new_stars):
            _adopt_stars(latest)
    elif not before.only_me:
        viewing.reviews.update(only_me=True)
        _hide_rating_from(before)


@transaction.atomic
def delete_viewing(viewing: Viewing) -> None:
    """The member's rating and reviews of the film stay."""
    viewing.member.lock()
    viewing.delete()


def today_for(member: Member) -> date:
    return timezone.localdate(timezone=ZoneInfo(member.time_zone))


def _check_date(member: Member, watched_on: date | None) -> None:
    if watched_on and watched_on > today_for(member):
        raise ValidationError(
            f"That date is in the future in your time zone, {member.time_zone}. "
            "You can change the time zone in Settings."
        )
    if watched_on and watched_on.year < FIRST_VIEWING_YEAR:
        raise ValidationError(f"There were no films before {FIRST_VIEWING_YEAR}. Check the year.")


def _latest(member: Member, film: Film) -> Viewing:
    return member.viewings.filter(film=film).order_by(*LATEST_FIRST)[0]


def _adopt_stars(latest: Viewing) -> None:
    if latest.half_stars and not latest.only_me:
        rate_film(latest.member, latest.film, latest.half_stars)


def _hide_rating_from(viewing: Viewing) -> None:
    """Hides a rating with the viewing's stars, unless a viewing that is still shared has them."""
    member, stars = viewing.member, viewing.half_stars
    same = {"film": viewing.film, "half_stars": stars, "only_me": False}
    if stars and member.ratings.filter(**same) and not member.viewings.filter(**same):
        rate_film(member, viewing.film, stars, only_me=True)


def _attach(viewing: Viewing, tags: Collection[str], text: str, spoiler: bool) -> None:
    names = dict.fromkeys(filter(None, (tag.strip().lower() for tag in tags)))
    if len(names) > MAX_TAGS or any(len(name) > MAX_TAG_LENGTH for name in names):
        raise ValidationError(
            f"A viewing can have {MAX_TAGS} tags of up to {MAX_TAG_LENGTH} characters, "
            "with commas between them."
        )
    viewing.tags.all().delete()
    Tag.objects.bulk_create(Tag(viewing=viewing, name=name) for name in names)
    if text:
        member, film = viewing.member, viewing.film
        write_review(member, film, text, spoiler=spoiler, only_me=viewing.only_me, viewing=viewing)
