from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.access import MemberRequest
from common.forms import cleaned
from common.http import is_htmx
from common.paging import paginate
from notifications.inbox import KEPT, notifications, visible_event_ids
from notifications.writes import mark_read

PER_PAGE = 25


class ReadForm(forms.Form):
    """Names the events that were unread when the page was made, so later ones stay unread."""

    events = forms.RegexField(rf"\A[0-9]{{1,18}}(,[0-9]{{1,18}}){{0,{KEPT}}}\Z")


@require_safe
def notification_list(request: MemberRequest) -> HttpResponse:
    page = paginate(request, visible_event_ids(request.user), PER_PAGE)
    context = {
        "page": page,
        "notifications": notifications(request.user, page.items),
        "unread": visible_event_ids(request.user, unread=True),
    }
    return render(request, "notifications/list.html", context)


@require_POST
def mark_all_read(request: MemberRequest) -> HttpResponse:
    event_ids = cleaned(ReadForm(request.POST))["events"].split(",")
    mark_read(request.user, [int(pk) for pk in event_ids])
    return HttpResponse() if is_htmx(request) else redirect("notifications")
