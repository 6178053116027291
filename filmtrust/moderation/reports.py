"""Members' reports, and moderators' answers to them."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Member
from accounts.submissions import added_before, remember
from clubs.models import Night, NightMessage
from common.limits import POSTS
from common.validation import TextRule
from filmtrust.events import REPORTED
from filmtrust.moderation.actions import record
from filmtrust.moderation.models import Action, Report
from movies.locks import lock_members
from movies.models import Comment, Film, Review
from notifications.writes import notify

Post = Review | Comment | NightMessage
Subject = Post | Member | Film

# A kind is also the name of the report's key to its subject.
KINDS: dict[type[Subject], str] = {
    Review: Report.Kind.REVIEW.value,
    Comment: Report.Kind.COMMENT.value,
    NightMessage: Report.Kind.MESSAGE.value,
    Member: Report.Kind.MEMBER.value,
    Film: Report.Kind.FILM.value,
}

REASON = TextRule(gettext_lazy("A report"), Report.MAX_LENGTH, required=True)
COMMENTS_QUOTED = 5


@transaction.atomic
def send_report(reporter: Member, subject: Subject, reason: str, *, key: str = "") -> Report:
    """Keeps a copy of the reported words, which their author could edit or delete."""
    reason = REASON.clean(reason)
    accused = subject.member if isinstance(subject, Post) else subject
    if accused == reporter:
        raise ValidationError(_("You can’t report yourself or your own words."), code="own_entry")
    if isinstance(subject, Member):  # They may be reporting the reporter.
        lock_members([reporter.pk, subject.pk])
    reporter.lock()
    if not type(subject).objects.select_for_update(no_key=True).filter(pk=subject.pk).exists():
        raise ValidationError(
            _("What you are reporting has just been deleted."), code="subject_gone"
        )
    kind = KINDS[type(subject)]
    about: dict[str, Any] = {"kind": kind, kind: subject}
    if isinstance(accused, Member):
        about["member"] = accused
    if earlier := added_before(reporter, key, Report.objects.filter(**about)):
        earlier.reason = reason
        earlier.save(update_fields=["reason"])
        return earlier
    POSTS.enforce(reporter)
    text = _words_of(subject, reporter)
    report = Report.objects.create(reporter=reporter, reason=reason, text=text, **about)
    notify(
        REPORTED, report, readers_of(report).exclude(pk=reporter.pk).values_list("pk", flat=True)
    )
    return remember(reporter, key, report)


def is_visible(post: Post, viewer: Member) -> bool:
    if isinstance(post, Comment):
        return Comment.objects.visible_with_review_to(viewer).filter(pk=post.pk).exists()
    return type(post).objects.visible_to(viewer).filter(pk=post.pk).exists()


def readers_of(report: Report) -> QuerySet[Member]:
    staff = Member.objects.filter(role__in=Member.STAFF_ROLES, is_active=True)
    return staff.exclude(pk=report.member_id or 0)


@transaction.atomic
def dismiss_report(moderator: Member, report_id: int) -> bool:
    """False if it has been dealt with, or is not this moderator's to read."""
    waiting = Report.objects.waiting_for(moderator).filter(pk=report_id)
    if report := waiting.select_for_update(of=["self"]).first():
        settled = Report.objects.filter(pk=report.pk)
        record(moderator, Action.Kind.DISMISS, report.member, settles=settled)
    return report is not None


def _words_of(subject: Subject, reporter: Member) -> str:
    if isinstance(subject, Film):
        return ""
    if not isinstance(subject, Member):
        return subject.text
    # A block hides these comments from everyone, and they may be the reason for the report.
    comments = subject.comments.filter(review__member=reporter, review__only_me=False)
    messages = subject.night_messages.filter(night__in=Night.objects.of(reporter))
    newest = [
        text
        for said in (comments, messages)
        for text in said.order_by("-pk").values_list("text", flat=True)[:COMMENTS_QUOTED]
    ]
    return "\n\n---\n\n".join(filter(None, [subject.display_name, subject.bio, *newest]))
