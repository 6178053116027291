"""Writes to the diary, and what they do to a member's rating, watchlist and reviews."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Member
from accounts.submissions import added_before, remember
from common.limits import POSTS
from common.validation import TextRule
from movies.catalogue.usage import update_visibility
from movies.locks import lock_films
from movies.marks import take_off_watchlist
from movies.models import Film, Mark, Rating, Tag, Viewing
from movies.models.entries import NEWEST_FIRST
from movies.opinions import Effect, day_given, opinion_of
from movies.privacy import follow_switch, switch_on_if_unshared
from movies.ratings import check_stars, give_opinion, save_ratings
from movies.reviews import delete_review, write_review
from movies.years import FIRST_VIEWING_YEAR

# An undated viewing counts as earlier than any dated one.
LATEST_FIRST = (F("watched_on").desc(nulls_last=True), *NEWEST_FIRST)

MAX_TAGS = 50
MAX_TAG_LENGTH = 60
TAG = TextRule(gettext_lazy("A tag"), MAX_TAG_LENGTH, one_line=True)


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
    adopt_stars(member, viewing)
    _set_review(viewing, text, spoiler, key)
    if only_me:
        switch_on_if_unshared(member, [film.pk])
    return remember(member, key, viewing)


@transaction.atomic
def save_viewings(member: Member, tagged: Sequence[tuple[Viewing, Collection[str]]]) -> list[Mark]:
    """Adds viewings with their tags, in bulk. Returns the marks that came off the watchlist."""
    viewings = [viewing for viewing, _tags in tagged]
    for viewing in viewings:
        check_date(member, viewing.watched_on)
        check_stars(viewing.half_stars)
        viewing.member = member
    lock_films([viewing.film_id for viewing in viewings])
    follow_switch(member, viewings)
    Viewing.objects.bulk_create(viewings)
    update_visibility(viewing.film_id for viewing in viewings)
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
        raise ValidationError(_("That diary entry has been deleted."), code="viewing_gone")
    if watched_on != before.watched_on:
        check_date(member, watched_on)
    check_stars(half_stars)
    POSTS.enforce(member)

    viewing.watched_on, viewing.rewatch, viewing.only_me = watched_on, rewatch, only_me
    viewing.half_stars = half_stars
    if half_stars != before.half_stars:
        viewing.original_score = viewing.original_scale = None
    follow_switch(member, [viewing])
    viewing.save()
    viewing.tags.all().delete()
    _add_tags([(viewing, tags)])
    _set_review(viewing, text, spoiler, key)

    if only_me and not before.only_me_alone:
        viewing.reviews.update(only_me=True, hidden_with_film=False)
    if viewing.only_me and not before.only_me:
        _hide_rating_from(before)
    # An edit to anything else must not undo a rating that was given since the viewing.
    if (half_stars, watched_on) != (before.half_stars, before.watched_on):
        _follow_correction(member, before, viewing)
    elif before.only_me and not viewing.only_me:
        adopt_stars(member, viewing)
    if before.only_me and not viewing.only_me:
        _take_off_if_wanted_before(viewing)
    if only_me:
        switch_on_if_unshared(member, [film.pk])
    update_visibility([film.pk])


def set_stars(viewing: Viewing, half_stars: int | None, *, share: bool = False) -> None:
    """Leaves the rest as it is. A film whose only-me switch is on stays private even so."""
    edit_viewing(
        viewing,
        watched_on=viewing.watched_on,
        half_stars=half_stars,
        rewatch=viewing.rewatch,
        tags=[tag.name for tag in viewing.tags.all()],
        only_me=viewing.only_me_alone and not share,
    )


@transaction.atomic
def delete_viewing(viewing: Viewing) -> None:
    """The member's rating and reviews of the film stay."""
    viewing.member.lock()
    viewing.delete()
    update_visibility([viewing.film_id])


def today_for(member: Member) -> date:
    return timezone.localdate(timezone=ZoneInfo(member.time_zone))


def check_date(member: Member, watched_on: date | None) -> None:
    if watched_on and watched_on > today_for(member):
        raise ValidationError(
            _(
                "That date is in the future in your time zone, %(time_zone)s. You can change "
                "the time zone in Settings."
            )
            % {"time_zone": member.time_zone},
            code="date_in_future",
        )
    if watched_on and watched_on.year < FIRST_VIEWING_YEAR:
        raise ValidationError(
            _("There were no films before %(year)s. Check the year.")
            % {"year": FIRST_VIEWING_YEAR},
            code="date_too_early",
        )


def adopt_stars(member: Member, viewing: Viewing) -> None:
    """Makes the viewing's stars the rating, if they are the member's newest opinion."""
    opinion = opinion_of(member, viewing)
    rating = member.ratings.filter(film=viewing.film_id).first()
    if opinion and opinion.effect_on(rating) is not Effect.NONE:
        give_opinion(member, viewing.film_id, opinion, only_me=viewing.only_me)


def gave_rating(member: Member, viewing: Viewing, rating: Rating) -> bool:
    if viewing.half_stars != rating.half_stars or viewing.only_me > rating.only_me:
        return False
    # Release 1.0.0 dated such a rating by the moment of logging, not by the day of the viewing.
    at_logging = timedelta(0) <= rating.posted_at - viewing.posted_at < timedelta(seconds=1)
    return at_logging or day_given(member, rating) == viewing.watched_on


def _follow_correction(member: Member, before: Viewing, viewing: Viewing) -> None:
    """A rating that came from the viewing is corrected with it, even to an older opinion."""
    rating = member.ratings.filter(film=viewing.film_id).first()
    if not (viewing.half_stars and rating and gave_rating(member, before, rating)):
        adopt_stars(member, viewing)
        return
    starred = member.viewings.filter(film=viewing.film_id, half_stars__isnull=False)
    latest = (
        (starred if rating.only_me else starred.filter(only_me=False))
        .order_by(*LATEST_FIRST)
        .first()
    )
    if latest and (opinion := opinion_of(member, latest)):
        give_opinion(member, viewing.film_id, opinion, only_me=False)


def _take_off_if_wanted_before(viewing: Viewing) -> None:
    """While it was only me, the viewing left its film on a shared watchlist."""
    wanted = viewing.member.marks.filter(film=viewing.film_id, kind=Mark.Kind.WATCHLIST)
    wanted.filter(posted_at__lte=viewing.posted_at).delete()


def _hide_rating_from(viewing: Viewing) -> None:
    """Hides a rating with the viewing's stars, unless a viewing that is still shared has them."""
    member, stars = viewing.member, viewing.half_stars
    same = {"film": viewing.film, "half_stars": stars, "only_me": False}
    rating = member.ratings.filter(**same).first() if stars else None
    if rating and not member.viewings.filter(**same):
        rating.only_me = True
        save_ratings(member, [rating])


def clean_tags(tags: Collection[str]) -> list[str]:
    """A comma parts two tags, here as in forms and exports."""
    parts = ",".join(tags).lower().split(",")
    names = list(dict.fromkeys(filter(None, map(TAG.clean, parts))))
    if len(names) > MAX_TAGS:
        raise ValidationError(
            _("A viewing can have %(most)s tags.") % {"most": MAX_TAGS}, code="too_many_tags"
        )
    return names


def _add_tags(tagged: Sequence[tuple[Viewing, Collection[str]]]) -> None:
    Tag.objects.bulk_create(
        Tag(viewing=viewing, name=name) for viewing, tags in tagged for name in clean_tags(tags)
    )


def _set_review(viewing: Viewing, text: str, spoiler: bool, key: str) -> None:
    """The same form sent again corrects the review that it added, or takes it back."""
    member, film, only_me = viewing.member, viewing.film, viewing.only_me_alone
    if text.strip():
        write_review(member, film, text, spoiler=spoiler, only_me=only_me, viewing=viewing, key=key)
    elif withdrawn := added_before(member, key, viewing.reviews.all()):
        delete_review(withdrawn)
