from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.common.forms import MomentField, cleaned
from accounts.common.http import MemberRequest, is_htmx
from accounts.common.paging import page_number, paginate
from accounts.notifying import mark_notifications_read
from filmtrust.notifications import notifications

PER_PAGE = 25


class ReadForm(forms.Form):
    """Carries the time of the news that was on the page, so that later news stays unread."""

    up_to = MomentField()


@require_safe
def notification_list(request: MemberRequest) -> HttpResponse:
    newest = notifications(request.user, page_number(request) * PER_PAGE + 1)
    page = paginate(request, newest, PER_PAGE)
    return render(request, "filmtrust/notifications.html", {"page": page})


@require_POST
def mark_read(request: MemberRequest) -> HttpResponse:
    mark_notifications_read(request.user, cleaned(ReadForm(request.POST))["up_to"])
    return HttpResponse() if is_htmx(request) else redirect("notifications")
