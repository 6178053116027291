"""The form with which any member reports something."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from accounts.access import MemberRequest
from common.forms import KeyedForm, TextField, refusals_shown_on
from common.http import form_page, posted, render_form
from filmtrust.moderation.reports import REASON, Subject, send_report
from movies.models import Comment, Film, Review
from social.visibility import member_or_404


class ReportForm(KeyedForm):
    reason = TextField(
        REASON,
        label="What should the moderators know?",
        help_text="Only the moderators see this, with your name.",
    )


@form_page
def report_review(request: MemberRequest, review_id: int) -> HttpResponse:
    review = get_object_or_404(Review.objects.visible_to(request.user), pk=review_id)
    heading = f"Report {review.member}’s review of {review.film.title}"
    return _report(request, review, heading, review.get_absolute_url())


@form_page
def report_comment(request: MemberRequest, comment_id: int) -> HttpResponse:
    comment = get_object_or_404(Comment.objects.visible_with_review_to(request.user), pk=comment_id)
    heading = f"Report {comment.member}’s comment"
    return _report(request, comment, heading, reverse("comment", args=[comment_id]))


@form_page
def report_member(request: MemberRequest, name: str) -> HttpResponse:
    member = member_or_404(request.user, name)
    return _report(request, member, f"Report {member}", member.get_absolute_url())


@form_page
def report_film(request: MemberRequest, film_id: int) -> HttpResponse:
    film = get_object_or_404(Film, pk=film_id)
    return _report(request, film, f"Report {film}", film.get_absolute_url())


def _report(request: MemberRequest, subject: Subject, heading: str, back: str) -> HttpResponse:
    form = ReportForm(posted(request))
    if isinstance(subject, Film):
        form.fields["reason"].label = "Which film is it a duplicate of, or what is wrong?"
    if form.is_valid():
        with refusals_shown_on(form):
            send_report(request.user, subject, **form.cleaned_data)
            messages.success(request, "Thank you. The moderators have your report.")
            return redirect(back)
    return render_form(
        request, "filmtrust/moderation/report.html", form, heading=heading, back=back
    )
