"""The queue of reports, what moderators do about them, and the record of it."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from accounts.access import MemberRequest, moderators_only
from clubs.models import Night, NightMessage
from common.forms import TextField, refusals_shown_on
from common.http import form_page, go_back, posted, render_form
from common.paging import paginate
from filmtrust.moderation.actions import action_log
from filmtrust.moderation.models import Action, Report
from filmtrust.moderation.removals import NOTE, is_in_queue, may_remove, remove_post
from filmtrust.moderation.reports import KINDS, Post, dismiss_report
from movies.models import Comment, Film, Review


class RemovalForm(forms.Form):
    note = TextField(NOTE, label=gettext_lazy("Tell its author why (optional)"), rows=3)


@moderators_only
@require_safe
def reports(request: MemberRequest) -> HttpResponse:
    related = ("reporter", "member", "film", "review__film", "comment__review__film", "message")
    waiting = Report.objects.waiting_for(request.user).select_related(*related)
    page = paginate(request, waiting.order_by("pk"))
    return render(request, "filmtrust/moderation/reports.html", {"page": page})


@moderators_only
@require_safe
def log(request: MemberRequest) -> HttpResponse:
    page = paginate(request, action_log(request.user).select_related("moderator", "member"))
    return render(request, "filmtrust/moderation/log.html", {"page": page})


@require_safe
def removal(request: MemberRequest, action_id: int) -> HttpResponse:
    """Shows an author what was removed, and why."""
    removals = Action.objects.filter(member=request.user).exclude(text="")
    action = get_object_or_404(removals, pk=action_id)
    return render(request, "filmtrust/moderation/removal.html", {"action": action})


@moderators_only
@require_POST
def dismiss(request: MemberRequest, report_id: int) -> HttpResponse:
    if dismiss_report(request.user, report_id):
        messages.success(request, _("The report is dismissed."))
    return go_back(request, reverse("admin-reports"))


@moderators_only
@form_page
def remove_review(request: MemberRequest, review_id: int) -> HttpResponse:
    review = get_object_or_404(Review.objects.select_related("member", "film"), pk=review_id)
    return _remove(request, review, review.film, is_spoiler=review.spoiler)


@moderators_only
@form_page
def remove_comment(request: MemberRequest, comment_id: int) -> HttpResponse:
    comment = get_object_or_404(Comment.objects.select_related("member", "review"), pk=comment_id)
    return _remove(request, comment, comment.review, is_spoiler=comment.review.spoiler)


@moderators_only
@form_page
def remove_message(request: MemberRequest, message_id: int) -> HttpResponse:
    message = get_object_or_404(
        NightMessage.objects.select_related("member", "night"), pk=message_id
    )
    return _remove(request, message, message.night, is_spoiler=message.spoiler)


def _remove(
    request: MemberRequest, post: Post, place: Film | Review | Night, *, is_spoiler: bool
) -> HttpResponse:
    """Returns to the queue if the post is reported, and otherwise to the place where it stood."""
    if not may_remove(request.user, post):
        raise Http404
    back = reverse("admin-reports") if is_in_queue(post, request.user) else place.get_absolute_url()
    form = RemovalForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            remove_post(request.user, post, **form.cleaned_data)
            messages.success(request, _("It is removed, and its author has been told."))
            return redirect(back)
    context = {"post": post, "kind": KINDS[type(post)], "is_spoiler": is_spoiler, "back": back}
    return render_form(request, "filmtrust/moderation/remove.html", form, **context)
