"""Writes to reviews."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from accounts.submissions import added_before, remember
from common.limits import POSTS
from common.validation import TextRule
from movies.locks import lock_films
from movies.models import Film, Review, Viewing

REVIEW_TEXT = TextRule("A review", Review.MAX_LENGTH, required=True)
REVIEW_IS_GONE = "That review has been deleted, or is no longer visible to you."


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
    if viewing is None:  # A viewing with its review is one post.
        POSTS.enforce(member)
    return remember(member, key, review)


@transaction.atomic
def save_reviews(member: Member, reviews: Collection[Review]) -> None:
    """Adds reviews in bulk."""
    for review in reviews:
        review.member, review.text = member, REVIEW_TEXT.clean(review.text)
    lock_films([review.film_id for review in reviews])
    Review.objects.bulk_create(reviews)


def edit_review(review: Review, text: str, *, spoiler: bool, only_me: bool) -> None:
    text = REVIEW_TEXT.clean(text)
    edited_at = review.edited_at if text == review.text else timezone.now()
    changes = {"text": text, "spoiler": spoiler, "only_me": only_me, "edited_at": edited_at}
    if not Review.objects.filter(pk=review.pk).update(**changes):
        raise ValidationError(REVIEW_IS_GONE, code="review_gone")
    vars(review).update(changes)


@transaction.atomic
def delete_review(review: Review) -> None:
    # The lock waits for a comment on its way in, which is then deleted with the rest.
    for locked in Review.objects.select_for_update().filter(pk=review.pk):
        locked.delete()
