from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from accounts.access import MemberRequest
from accounts.addresses import verified_addresses
from common.forms import cleaned
from common.http import form_page, is_htmx, posted, render_form
from common.paging import paginate
from notifications.choices import choices_of, choose_mail, subscriber, unsubscribe
from notifications.inbox import KEPT, notifications, visible_event_ids
from notifications.topics import Topic, frequencies_for
from notifications.writes import mark_read

PER_PAGE = 25


class ReadForm(forms.Form):
    """Names the events that were unread when the page was made, so later ones stay unread."""

    events = forms.RegexField(rf"\A[0-9]{{1,18}}(,[0-9]{{1,18}}){{0,{KEPT}}}\Z")


class MailChoicesForm(forms.Form):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for topic in Topic:
            choices = [(each.value, each.label) for each in frequencies_for(topic)]
            self.fields[topic.value] = forms.ChoiceField(label=topic.label, choices=choices)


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


@form_page
def mail_settings(request: MemberRequest) -> HttpResponse:
    form = MailChoicesForm(posted(request), initial=choices_of(request.user))
    if form.is_valid():
        choose_mail(request.user, form.cleaned_data)
        messages.success(request, _("Your choices are saved."))
        return redirect("mail-settings")
    state = {
        "sends_mail": settings.SENDS_MAIL,
        "is_reachable": bool(verified_addresses([request.user.pk])),
    }
    return render_form(request, "notifications/settings.html", form, **state)


@login_not_required
@csrf_exempt  # A mail program posts here with no cookie (RFC 8058). The token is the proof.
@form_page
def unsubscribe_page(request: HttpRequest, member_id: int, topic: str, token: str) -> HttpResponse:
    """A GET changes nothing, since mail scanners open every link."""
    member = subscriber(member_id, token)
    if member is None or topic not in Topic.values:
        raise Http404
    stopped = ""
    if request.method == "POST":
        stopped = "topic" if "only" in request.POST else "all"
        unsubscribe(member, [topic] if stopped == "topic" else Topic.values)
    context = {"topic": Topic(topic), "stopped": stopped}
    return render(request, "notifications/unsubscribe.html", context)
