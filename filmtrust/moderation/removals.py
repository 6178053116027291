"""A moderator's removal of a review, a comment or a message in a night's discussion."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy

from accounts.models import Member
from clubs.locks import lock_night
from clubs.models import NightMessage
from common.validation import TextRule
from filmtrust.moderation.actions import record
from filmtrust.moderation.models import Action, Report
from filmtrust.moderation.reports import KINDS, Post, is_visible
from movies.catalogue.tmdb_terms import publishable
from movies.conversation import delete_comment
from movies.models import Comment, Film, Review
from movies.reviews import delete_review

NOTE = TextRule(gettext_lazy("A note"), Report.MAX_LENGTH)


def may_remove(moderator: Member, post: Post) -> bool:
    """What they can see, or what is reported: a block or a suspension does not shield that."""
    if post.member_id == moderator.pk:
        return False
    return is_visible(post, moderator) or is_in_queue(post, moderator)


def is_in_queue(post: Post, moderator: Member) -> bool:
    return (Report.objects.waiting_for(moderator) & _reports_of(post)).exists()


@transaction.atomic
def remove_post(moderator: Member, post: Post, note: str = "") -> None:
    """Its author is told, and gets the note and their words back."""
    details = {"note": NOTE.clean(note), "text": post.text}
    post.member.lock()
    if isinstance(post, NightMessage):
        lock_night(post.night)
    if not type(post).objects.filter(pk=post.pk).exists():
        return
    reports = _reports_of(post)
    if isinstance(post, Review):
        details["film"] = _name_to_keep(post.film)
        record(moderator, Action.Kind.REMOVE_REVIEW, post.member, settles=reports, **details)
        delete_review(post)
    elif isinstance(post, Comment):
        record(moderator, Action.Kind.REMOVE_COMMENT, post.member, settles=reports, **details)
        delete_comment(post)
    else:
        record(moderator, Action.Kind.REMOVE_MESSAGE, post.member, settles=reports, **details)
        post.delete()


def _reports_of(post: Post) -> QuerySet[Report]:
    return Report.objects.filter(**{KINDS[type(post)]: post})


def _name_to_keep(film: Film) -> str:
    """The log is kept for good and goes into its member's export, which TMDB's facts may not."""
    own = publishable(film)
    return str(Film(title=own.title, year=own.year))
