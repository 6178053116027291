"""Writes to reviews."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from movies.locks import lock_films
from movies.models import Film, Review, Viewing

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
) -> Review:
    """Sending the same review twice stores it once."""
    member.lock()
    lock_films([film.pk])
    fields = {"text": text, "spoiler": spoiler, "only_me": only_me, "viewing": viewing}
    repeated = member.reviews.filter(film=film, **fields).first()
    return repeated or member.reviews.create(film=film, **fields)


def edit_review(review: Review, text: str, *, spoiler: bool, only_me: bool) -> None:
    edited_at = review.edited_at if text == review.text else timezone.now()
    same = Review.objects.filter(pk=review.pk)
    if not same.update(text=text, spoiler=spoiler, only_me=only_me, edited_at=edited_at):
        raise ValidationError(REVIEW_IS_GONE)


@transaction.atomic
def delete_review(review: Review) -> None:
    # The lock waits for a comment on its way in, which is then deleted with the rest.
    for locked in Review.objects.select_for_update().filter(pk=review.pk):
        locked.delete()
