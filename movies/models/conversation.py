"""Responses to a review. Read them only through a review that the viewer may see."""

from typing import Self, TypeVar

from django.db import models
from django.utils import timezone

from accounts.models import Member, Viewer
from movies.models.entries import Review
from social.models import Block
from social.visibility import can_see

R = TypeVar("R", bound="Response", covariant=True)


class ResponseQuerySet(models.QuerySet[R]):
    def visible_to(self, viewer: Viewer) -> Self:
        return self.filter(can_see(viewer, "member__"))

    def visible_with_review_to(self, viewer: Viewer) -> Self:
        """For a response that is asked for by its own id, and not through its review."""
        review = Review.objects.visible_to(viewer).filter(pk=models.OuterRef("review"))
        return self.visible_to(viewer).filter(models.Exists(review))


class CommentQuerySet(ResponseQuerySet["Comment"]):
    def visible_to(self, viewer: Viewer) -> Self:
        """A block between a commenter and the review's author hides the comment from everyone."""
        commenter, author = models.OuterRef("member"), models.OuterRef("review__member")
        return (
            super()
            .visible_to(viewer)
            .exclude(models.Exists(Block.objects.filter(member=author, blocked=commenter)))
            .exclude(models.Exists(Block.objects.filter(member=commenter, blocked=author)))
        )


class Response(models.Model):
    review = models.ForeignKey(Review, models.CASCADE, related_name="%(class)ss")
    member = models.ForeignKey(Member, models.CASCADE, related_name="%(class)ss")
    posted_at = models.DateTimeField(default=timezone.now)

    objects = ResponseQuerySet.as_manager()

    class Meta:
        abstract = True


class Like(Response):
    class Meta:
        constraints = [models.UniqueConstraint(fields=["review", "member"], name="like_once")]

    def __str__(self) -> str:
        return f"Like of review {self.review_id} by member {self.member_id}"


class Comment(Response):
    MAX_LENGTH = 5_000

    text = models.TextField(help_text="Markdown.")

    objects = CommentQuerySet.as_manager()  # type: ignore[misc]

    def __str__(self) -> str:
        return f"Comment on review {self.review_id} by member {self.member_id}"
