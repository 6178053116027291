"""Members' reports, and the queue in which moderators read them."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import Member
from filmtrust.models import Report
from movies.models import Comment, Film, Review

Subject = Review | Comment | Member | Film


@transaction.atomic
def send_report(reporter: Member, subject: Subject, reason: str) -> None:
    """Sending the same report twice stores it once."""
    author = subject.member if isinstance(subject, Review | Comment) else subject
    if author == reporter:
        raise ValidationError("You can’t report yourself or your own words.")
    reporter.lock()
    if not type(subject).objects.select_for_update(no_key=True).filter(pk=subject.pk).exists():
        raise ValidationError("What you are reporting has just been deleted.")
    about: dict[str, Any] = {str(subject._meta.model_name): subject}
    Report.objects.get_or_create(reporter=reporter, reason=reason, **about)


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
