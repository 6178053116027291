"""Writes to the diary, and what they do to a member's rating, watchlist and reviews."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import Any
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import Member
from accounts.submissions import added_before, remember
from common.limits import POSTS
from common.validation import TextRule
from movies.locks import lock_films
from movies.marks import take_off_watchlist
from movies.models import Film, Mark, Tag, Viewing
from movies.models.entries import NEWEST_FIRST
from movies.ratings import check_stars, rate_film
from movies.reviews import delete_review, write_review
from movies.years import FIRST_VIEWING_YEAR

# An undated viewing counts as earlier than any dated one.
LATEST_FIRST = (F("watched_on").desc(nulls_last=True), *NEWEST_FIRST)

MAX_TAGS = 50
MAX_TAG_LENGTH = 60
TAG = TextRule("A tag", MAX_TAG_LENGTH, one_line=True)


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
    key: str = "",
) -> Viewing:
    """`text` is an optional review."""
    member.lock()
    fields: dict[str, Any] = {
        "watched_on": watched_on,
        "half_stars": half_stars,
        "rewatch": rewatch,
        "only_me": only_me,
    }
    if earlier := added_before(member, key, member.viewings.filter(film=film)):
        edit_viewing(earlier, **fields, tags=tags, text=text, spoiler=spoiler, key=key)
        return earlier
    POSTS.enforce(member)
    viewing = Viewing(film=film, **fields)
    save_viewings(member, [(viewing, tags)])
    if viewing == _latest(member, film):
        _adopt_stars(viewing)
    _set_review(viewing, text, spoiler, key)
    return remember(member, key, viewing)


@transaction.atomic
def save_viewings(member: Member, tagged: Sequence[tuple[Viewing, Collection[str]]]) -> list[Mark]:
    """Adds viewings with their tags, in bulk. Returns the marks that came off the watchlist."""
    viewings = [viewing for viewing, _ in tagged]
    for viewing in viewings:
        check_date(member, viewing.watched_on)
        check_stars(viewing.half_stars)
        viewing.member = member
    lock_films([viewing.film_id for viewing in viewings])
    Viewing.objects.bulk_create(viewings)
    _add_tags(tagged)
    return take_off_watchlist(member, viewings)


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
    key: str = "",
) -> None:
    """Making a viewing only me hides its reviews and the rating that it gave. Sharing it again
    shares nothing else. `text` adds a review."""
    member, film = viewing.member, viewing.film
    member.lock()
    lock_films([film.pk])
    before = member.viewings.filter(pk=viewing.pk).first()
    if before is None:
        raise ValidationError("That diary entry has been deleted.", code="viewing_gone")
    if watched_on != before.watched_on:
        check_date(member, watched_on)
    check_stars(half_stars)
    POSTS.enforce(member)
    latest_before = _latest(member, film)

    viewing.watched_on, viewing.rewatch, viewing.only_me = watched_on, rewatch, only_me
    viewing.half_stars = half_stars
    if half_stars != before.half_stars:
        viewing.original_score = viewing.original_scale = None
    viewing.save()
    viewing.tags.all().delete()
    _add_tags([(viewing, tags)])
    _set_review(viewing, text, spoiler, key)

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


def check_date(member: Member, watched_on: date | None) -> None:
    if watched_on and watched_on > today_for(member):
        raise ValidationError(
            f"That date is in the future in your time zone, {member.time_zone}. "
            "You can change the time zone in Settings.",
            code="date_in_future",
        )
    if watched_on and watched_on.year < FIRST_VIEWING_YEAR:
        raise ValidationError(
            f"There were no films before {FIRST_VIEWING_YEAR}. Check the year.",
            code="date_too_early",
        )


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


def clean_tags(tags: Collection[str]) -> list[str]:
    names = list(dict.fromkeys(filter(None, (TAG.clean(tag.lower()) for tag in tags))))
    if len(names) > MAX_TAGS:
        raise ValidationError(f"A viewing can have {MAX_TAGS} tags.", code="too_many_tags")
    return names


def _add_tags(tagged: Sequence[tuple[Viewing, Collection[str]]]) -> None:
    Tag.objects.bulk_create(
        Tag(viewing=viewing, name=name) for viewing, tags in tagged for name in clean_tags(tags)
    )


def _set_review(viewing: Viewing, text: str, spoiler: bool, key: str) -> None:
    """The same form sent again corrects the review that it added, or takes it back."""
    member, film, only_me = viewing.member, viewing.film, viewing.only_me
    if text.strip():
        write_review(member, film, text, spoiler=spoiler, only_me=only_me, viewing=viewing, key=key)
    elif withdrawn := added_before(member, key, viewing.reviews.all()):
        delete_review(withdrawn)
