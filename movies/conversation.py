"""Writes to the likes and comments on a review."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Member
from accounts.submissions import added_before, remember
from common.limits import POSTS
from common.validation import TextRule
from movies.events import COMMENTED, LIKED
from movies.models import Comment, Like, Review
from movies.reviews import REVIEW_IS_GONE
from notifications.writes import notify

COMMENT_TEXT = TextRule(gettext_lazy("A comment"), Comment.MAX_LENGTH, required=True)


@transaction.atomic
def like_review(member: Member, review_id: int) -> None:
    review = _visible_review(member, review_id)
    if review.member_id == member.pk:
        raise ValidationError(_("You can’t like your own review."), code="own_entry")
    _lock(member, review)
    like, is_new = Like.objects.get_or_create(member=member, review=review)
    if is_new:
        notify(LIKED, like, [review.member_id])


def unlike_review(member: Member, review_id: int) -> None:
    Like.objects.filter(member=member, review=review_id).delete()


@transaction.atomic
def add_comment(member: Member, review_id: int, text: str, *, key: str = "") -> Comment:
    """Tells the review's author and the others in the conversation."""
    text = COMMENT_TEXT.clean(text)
    review = _visible_review(member, review_id)
    _lock(member, review)
    if earlier := added_before(member, key, review.comments.all()):
        earlier.text = text
        earlier.save(update_fields=["text"])
        return earlier
    POSTS.enforce(member)
    thread = Comment.objects.filter(review=review).visible_to(member)
    in_conversation = {review.member_id, *thread.values_list("member", flat=True).distinct()}
    comment = Comment.objects.create(member=member, review=review, text=text)
    notify(COMMENTED, comment, set() if review.only_me else in_conversation - {member.pk})
    return remember(member, key, comment)


def delete_comment(comment: Comment) -> None:
    comment.delete()


def _visible_review(member: Member, review_id: int) -> Review:
    review = Review.objects.visible_to(member).filter(pk=review_id).first()
    if review is None:
        raise ValidationError(REVIEW_IS_GONE, code="review_gone")
    return review


def _lock(member: Member, review: Review) -> None:
    member.lock()
    if not Review.objects.select_for_update(no_key=True).filter(pk=review.pk).exists():
        raise ValidationError(REVIEW_IS_GONE, code="review_gone")
