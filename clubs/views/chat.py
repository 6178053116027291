"""Connecting a club to its chats. Only an administrator chooses an address for the site to call."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.access import MemberRequest, administrators_only
from clubs.chat import chats_of, connect_chat, disconnect_chat, send_test_to_chat
from clubs.views.clubs import frame
from clubs.views.lookups import club_or_404
from common.forms import TextField, refusals_shown_on
from common.http import form_page, posted, render_form
from notifications.delivery.channels import ACCESS_TOKEN, ADDRESS, CHAT_SERVICES


class ChatForm(forms.Form):
    service = forms.ChoiceField(
        label=gettext_lazy("Service"), choices=[(each.value, each.label) for each in CHAT_SERVICES]
    )
    address = TextField(
        ADDRESS,
        label=gettext_lazy("Address"),
        help_text=gettext_lazy(
            "Discord’s or Slack’s webhook address, or ntfy’s server and topic, such as "
            "https://ntfy.sh/a-name-nobody-can-guess. It is never shown again."
        ),
    )
    access_token = TextField(
        ACCESS_TOKEN,
        label=gettext_lazy("Access token"),
        help_text=gettext_lazy("Only for a protected ntfy topic."),
    )

    address.widget.attrs["autocomplete"] = access_token.widget.attrs["autocomplete"] = "off"


@administrators_only
@form_page
def chats(request: MemberRequest, club_id: int) -> HttpResponse:
    club = club_or_404(request.user, club_id)
    form = ChatForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            connect_chat(request.user, club, **form.cleaned_data)
            messages.success(request, _("The chat is connected. Send a test to be sure."))
            return redirect("club-chat", club.pk)
    context = {"channels": list(chats_of(club.pk)), **frame(request.user, club)}
    return render_form(request, "clubs/chat.html", form, **context)


@administrators_only
@require_POST
def test(request: MemberRequest, club_id: int, channel_id: int) -> HttpResponse:
    club = club_or_404(request.user, club_id)
    send_test_to_chat(request.user, club, get_object_or_404(chats_of(club.pk), pk=channel_id))
    messages.success(request, _("The test message was sent. Look for it in the chat."))
    return redirect("club-chat", club.pk)


@administrators_only
@require_POST
def disconnect(request: MemberRequest, club_id: int, channel_id: int) -> HttpResponse:
    club = club_or_404(request.user, club_id)
    for channel in chats_of(club.pk).filter(pk=channel_id):
        disconnect_chat(request.user, channel)
    messages.success(request, _("The chat is disconnected."))
    return redirect("club-chat", club.pk)
