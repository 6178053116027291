from django.db.models import QuerySet

from accounts.models import Member
from movies.models import Comment, Like
from notifications.topics import Topic
from social.event_kinds import PreparedEventKind


def _likes(member: Member) -> QuerySet[Like]:
    return Like.objects.visible_to(member).select_related("member", "review__film")


def _comments(member: Member) -> QuerySet[Comment]:
    return Comment.objects.visible_with_review_to(member).select_related("member", "review__film")


LIKED = PreparedEventKind(
    "liked", Like, _likes, lambda like: like.member, "movies/events/liked.html", Topic.LIKES
)
COMMENTED = PreparedEventKind(
    "commented",
    Comment,
    _comments,
    lambda comment: comment.member,
    "movies/events/commented.html",
    Topic.COMMENTS,
)
