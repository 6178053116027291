"""A night's discussion."""

from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.access import MemberRequest
from accounts.models import Member, Viewer
from clubs.models import Night, NightMessage
from clubs.nights.discussion import add_message, delete_message
from clubs.nights.forms import MessageForm
from clubs.nights.guests import if_visible
from clubs.permissions import runs
from clubs.views.lookups import own_night_or_404
from common.forms import refusals_shown_on
from common.http import form_page, posted, render_form
from common.paging import paginate
from social.visibility import prepared_for_viewer

ON_THE_NIGHTS_PAGE = 30
PER_PAGE = 100


def latest_messages(viewer: Member, night: Night) -> dict[str, Any]:
    newest = _newest_messages(viewer, night.pk)
    return {
        "said": _with_addressees(viewer, newest[:ON_THE_NIGHTS_PAGE][::-1]),
        "has_earlier_messages": len(newest) > ON_THE_NIGHTS_PAGE,
    }


@form_page
def discussion(request: MemberRequest, token: str, message_id: int | None = None) -> HttpResponse:
    """All of it, or one message with its answers. The form adds to what is shown."""
    viewer = request.user
    night = own_night_or_404(viewer, token)
    said = _messages(viewer, night.pk)
    subject = get_object_or_404(said, pk=message_id) if message_id else None
    form = MessageForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            message = add_message(viewer, night, reply_to=message_id, **form.cleaned_data)
            return redirect(f"{night.get_absolute_url()}#message-{message.pk}")
    if subject:
        thread = [pk for pk in (subject.reply_to_id, subject.pk) if pk]
        said = said.filter(pk__in=thread) | said.filter(reply_to=subject)
    page = paginate(request, said, PER_PAGE)
    return render_form(
        request,
        "clubs/nights/discussion.html",
        form,
        night=night,
        subject=subject,
        page=page,
        said=_with_addressees(viewer, page.items),
        runs=runs(viewer, night),
    )


@form_page
def delete(request: MemberRequest, token: str, message_id: int) -> HttpResponse:
    night = own_night_or_404(request.user, token)
    message = _messages(request.user, night.pk).filter(pk=message_id).first()
    if message is None:
        return redirect(night)
    if request.method == "POST":
        delete_message(request.user, message)
        messages.success(request, _("The message is deleted."))
        return redirect(night)
    return render(request, "clubs/nights/message_delete.html", {"night": night, "message": message})


def _messages(viewer: Member, night_id: int) -> QuerySet[NightMessage]:
    visible = NightMessage.objects.visible_to(viewer).filter(night=night_id)
    return visible.select_related("member", "reply_to__member").order_by("pk")


@prepared_for_viewer
def _newest_messages(viewer: Viewer, night_id: int) -> QuerySet[NightMessage]:
    assert isinstance(viewer, Member)
    return _messages(viewer, night_id).reverse()[: ON_THE_NIGHTS_PAGE + 1]


def _with_addressees(
    viewer: Member, said: list[NightMessage]
) -> list[tuple[NightMessage, Member | None]]:
    return [
        (message, if_visible(viewer, message.reply_to.member if message.reply_to else None))
        for message in said
    ]
