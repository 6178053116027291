"""Members' reports, and the queue in which moderators read them."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import Member
from accounts.submissions import added_before, remember
from common.limits import POSTS
from common.validation import TextRule
from filmtrust.moderation.models import Report
from movies.models import Comment, Film, Review

Subject = Review | Comment | Member | Film

REASON = TextRule("A report", Report.MAX_LENGTH, required=True)


@transaction.atomic
def send_report(reporter: Member, subject: Subject, reason: str, *, key: str = "") -> None:
    reason = REASON.clean(reason)
    author = subject.member if isinstance(subject, Review | Comment) else subject
    if author == reporter:
        raise ValidationError("You can’t report yourself or your own words.", code="own_entry")
    reporter.lock()
    if not type(subject).objects.select_for_update(no_key=True).filter(pk=subject.pk).exists():
        raise ValidationError("What you are reporting has just been deleted.", code="subject_gone")
    about: dict[str, Any] = {str(subject._meta.model_name): subject}
    if earlier := added_before(reporter, key, Report.objects.filter(**about)):
        Report.objects.filter(pk=earlier.pk).update(reason=reason)
    else:
        POSTS.enforce(reporter)
        remember(reporter, key, Report.objects.create(reporter=reporter, reason=reason, **about))


def dismiss_report(report_id: int) -> None:
    Report.objects.filter(pk=report_id).delete()


def waiting_reports() -> QuerySet[Report]:
    """Oldest first. Blocks do not apply, or blocking the moderators would put one beyond them."""
    is_open = (
        Q(review__only_me=False, review__member__is_active=True)
        | Q(
            comment__member__is_active=True,
            comment__review__only_me=False,
            comment__review__member__is_active=True,
        )
        | Q(member__is_active=True)
        | Q(film__isnull=False)
    )
    return Report.objects.filter(is_open, reporter__is_active=True).order_by("pk")


def shared_comments() -> QuerySet[Comment]:
    return Comment.objects.filter(member__is_active=True, review__in=Review.objects.shared())
