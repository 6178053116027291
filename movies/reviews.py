"""Writes to reviews."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts.models import Member
from accounts.submissions import added_before, remember
from common.limits import POSTS
from common.validation import TextRule
from movies.catalogue.usage import update_visibility
from movies.locks import lock_films, lock_members
from movies.models import Film, Review, Viewing
from movies.privacy import follow_switch, switch_on_if_unshared

REVIEW_TEXT = TextRule(gettext_lazy("A review"), Review.MAX_LENGTH, required=True)
REVIEW_IS_GONE = gettext_lazy("That review has been deleted, or is no longer visible to you.")


@transaction.atomic
def write_review(
    member: Member,
    film: Film,
    text: str,
    *,
    spoiler: bool = False,
    only_me: bool = False,
    viewing: Viewing | None = None,
    key: str = "",
) -> Review:
    member.lock()
    if earlier := added_before(member, key, member.reviews.filter(film=film)):
        edit_review(earlier, text, spoiler=spoiler, only_me=only_me)
        return earlier
    review = Review(film=film, text=text, spoiler=spoiler, only_me=only_me, viewing=viewing)
    save_reviews(member, [review])
    if only_me:
        switch_on_if_unshared(member, [film.pk])
    if viewing is None:  # A viewing with its review is one post.
        POSTS.enforce(member)
    return remember(member, key, review)


@transaction.atomic
def save_reviews(member: Member, reviews: Collection[Review]) -> None:
    """Adds reviews in bulk."""
    for review in reviews:
        review.member, review.text = member, REVIEW_TEXT.clean(review.text)
    lock_films([review.film_id for review in reviews])
    follow_switch(member, reviews)
    Review.objects.bulk_create(reviews)
    update_visibility(review.film_id for review in reviews)


@transaction.atomic
def edit_review(review: Review, text: str, *, spoiler: bool, only_me: bool) -> None:
    text, member = REVIEW_TEXT.clean(text), review.member
    member.lock()
    stored = member.reviews.filter(pk=review.pk).first()  # A merge may have moved it.
    if stored is None:
        raise ValidationError(REVIEW_IS_GONE, code="review_gone")
    lock_films([stored.film_id])
    if text != stored.text:
        stored.edited_at = timezone.now()
    stored.text, stored.spoiler, stored.only_me = text, spoiler, only_me
    follow_switch(member, [stored])
    stored.save()
    if only_me:
        switch_on_if_unshared(member, [stored.film_id])
    update_visibility([stored.film_id])
    review.refresh_from_db()


@transaction.atomic
def delete_review(review: Review) -> None:
    lock_members([review.member_id])
    # The lock waits for a comment on its way in, which is then deleted with the rest.
    for locked in Review.objects.select_for_update().filter(pk=review.pk):
        locked.delete()
        update_visibility([locked.film_id])
