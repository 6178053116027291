"""The queue of reports, and what moderators do about them."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.access import MemberRequest, moderators_only
from accounts.models import Member
from common.http import go_back
from common.paging import paginate
from filmtrust.moderation.members import restore_member, suspend_member
from filmtrust.moderation.reports import dismiss_report, shared_comments, waiting_reports
from movies.conversation import delete_comment
from movies.models import Review
from movies.reviews import delete_review


@moderators_only
@require_safe
def reports(request: MemberRequest) -> HttpResponse:
    waiting = waiting_reports().select_related(
        "reporter", "member", "film", "review__member", "review__film", "comment__member"
    )
    page = paginate(request, waiting.select_related("comment__review__film"))
    return render(request, "filmtrust/moderation/reports.html", {"page": page})


@moderators_only
@require_POST
def dismiss(request: MemberRequest, report_id: int) -> HttpResponse:
    dismiss_report(report_id)
    return _done(request, "The report is dismissed.")


@moderators_only
@require_POST
def remove_review(request: MemberRequest, review_id: int) -> HttpResponse:
    delete_review(get_object_or_404(Review.objects.shared(), pk=review_id))
    return _done(request, "The review is removed.")


@moderators_only
@require_POST
def remove_comment(request: MemberRequest, comment_id: int) -> HttpResponse:
    delete_comment(get_object_or_404(shared_comments(), pk=comment_id))
    return _done(request, "The comment is removed.")


@moderators_only
@require_POST
def suspend(request: MemberRequest, name: str) -> HttpResponse:
    member = get_object_or_404(Member, username=name)
    suspend_member(request.user, member)
    return _done(request, f"{member} is suspended. You can restore them under Members.")


@moderators_only
@require_POST
def restore(request: MemberRequest, name: str) -> HttpResponse:
    member = get_object_or_404(Member, username=name)
    restore_member(request.user, member)
    return _done(request, f"{member} is restored.")


def _done(request: MemberRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return go_back(request, reverse("admin-reports"))
