"""A moderator's removal of a review or a comment."""

from django.db import transaction

from accounts.models import Member
from common.validation import TextRule
from filmtrust.moderation.actions import record
from filmtrust.moderation.models import Action, Report
from filmtrust.moderation.reports import Post, is_visible
from movies.conversation import delete_comment
from movies.models import Review
from movies.reviews import delete_review

NOTE = TextRule("A note", Report.MAX_LENGTH)


def removable_post(moderator: Member, model: type[Post], pk: int) -> Post | None:
    """What they can see, or what is reported: a block or a suspension does not shield that."""
    post = model.objects.exclude(member=moderator).select_related("member").filter(pk=pk).first()
    if post is None:
        return None
    reports = Report.objects.waiting_for(moderator).filter(**{str(model._meta.model_name): post})
    return post if is_visible(post, moderator) or reports.exists() else None


@transaction.atomic
def remove_post(moderator: Member, post: Post, note: str = "") -> None:
    """Its author is told, and gets the note and their words back."""
    details = {"note": NOTE.clean(note), "text": post.text}
    post.member.lock()
    if not type(post).objects.filter(pk=post.pk).exists():
        return
    if isinstance(post, Review):
        kind, reports = Action.Kind.REMOVE_REVIEW, Report.objects.filter(review=post)
        record(moderator, kind, post.member, settles=reports, film=str(post.film), **details)
        delete_review(post)
    else:
        kind, reports = Action.Kind.REMOVE_COMMENT, Report.objects.filter(comment=post)
        record(moderator, kind, post.member, settles=reports, **details)
        delete_comment(post)
