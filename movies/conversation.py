"""Writes to the likes and comments on a review."""

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.models import Member
from accounts.notifying import notify
from movies.locks import lock_members
from movies.models import Comment, Like, Review
from movies.reviews import REVIEW_IS_GONE


@transaction.atomic
def like_review(member: Member, review_id: int) -> None:
    review = _visible_review(member, review_id)
    if review.member_id == member.pk:
        raise ValidationError("You can’t like your own review.")
    _lock(review, {member.pk, review.member_id})
    _, is_new = Like.objects.get_or_create(member=member, review=review)
    if is_new:
        notify([review.member_id])


def unlike_review(member: Member, review_id: int) -> None:
    Like.objects.filter(member=member, review=review_id).delete()


@transaction.atomic
def add_comment(member: Member, review_id: int, text: str) -> Comment:
    """Tells the review's author and the others in the conversation. A repeat is stored once."""
    review = _visible_review(member, review_id)
    earlier = Comment.objects.filter(review=review).visible_to(member).visible_to(review.member)
    in_conversation = {review.member_id, *earlier.values_list("member", flat=True)}
    audience = set() if review.only_me else in_conversation - {member.pk}
    _lock(review, {member.pk, *audience})
    latest = review.comments.order_by("pk").last()
    if latest and (latest.member_id, latest.text) == (member.pk, text):
        return latest
    comment = Comment.objects.create(member=member, review=review, text=text)
    notify(audience)
    return comment


def delete_comment(comment: Comment) -> None:
    comment.delete()


def _visible_review(member: Member, review_id: int) -> Review:
    review = Review.objects.visible_to(member).filter(pk=review_id).first()
    if review is None:
        raise ValidationError(REVIEW_IS_GONE)
    return review


def _lock(review: Review, member_ids: set[int]) -> None:
    """Notifying writes to members' rows, and their locks come before those of their entries."""
    lock_members(member_ids)
    if not Review.objects.select_for_update(no_key=True).filter(pk=review.pk).exists():
        raise ValidationError(REVIEW_IS_GONE)
