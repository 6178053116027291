from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.access import MemberRequest
from accounts.forms import either
from common.forms import KeyedForm, TextField, cleaned, refusals_shown_on
from common.http import form_page, go_back, posted, public_url, region_asked, render_form
from connect.media_servers import plays, servers
from connect.models import MediaServer, Play
from movies.fields import StarsField


class ServerForm(KeyedForm):
    kind = forms.ChoiceField(
        label=gettext_lazy("Server"),
        choices=MediaServer.Kind,
        initial=MediaServer.Kind.JELLYFIN,
        widget=forms.RadioSelect,
        help_text=gettext_lazy("Plex needs a Plex Pass for this."),
    )
    user_name = TextField(
        servers.USER_NAME,
        label=gettext_lazy("Your user name on that server"),
        help_text=gettext_lazy("What other people play there is ignored."),
    )
    share = either(
        gettext_lazy("Who sees these viewings"),
        no=gettext_lazy("Only me, until I share one"),
        yes=gettext_lazy("Whoever can see my diary"),
    )


class ShareForm(forms.Form):
    share = forms.BooleanField(required=False)


class StarsForm(ShareForm):
    stars = StarsField()


@form_page
def media_servers(request: MemberRequest) -> HttpResponse:
    form = ServerForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            chosen = dict(form.cleaned_data)
            secret = servers.connect_server(request.user, only_me=not chosen.pop("share"), **chosen)
            address = public_url(request, reverse("webhook", args=[secret]))
            return render(request, f"connect/new_{chosen['kind']}.html", {"address": address})
    mine = list(servers.servers_of(request.user).order_by("-pk"))
    return render_form(request, "connect/media_servers.html", form, servers=mine)


@require_POST
def set_privacy(request: MemberRequest, server_id: int) -> HttpResponse:
    share = cleaned(ShareForm(request.POST))["share"]
    servers.set_server_privacy(request.user, server_id, only_me=not share)
    messages.success(request, _("Saved. Viewings that are already logged stay as they are."))
    return redirect("media-servers")


@require_POST
def revoke(request: MemberRequest, server_id: int) -> HttpResponse:
    servers.revoke_server(request.user, server_id)
    messages.success(request, _("The address is revoked. Its viewings stay in your diary."))
    return redirect("media-servers")


@require_POST
def rate_play(request: MemberRequest, play_id: int) -> HttpResponse:
    chosen = cleaned(StarsForm(request.POST))
    viewing = plays.rate_play(request.user, play_id, chosen["stars"], share=chosen["share"])
    if not viewing.only_me:
        messages.success(request, _("Your stars are saved, and friends can see them."))
    elif chosen["share"]:
        messages.info(
            request, _("Your stars are saved. The film is only me: share it on its page.")
        )
    else:
        messages.success(request, _("Your stars are saved, for you alone."))
    return _answered(request, play_id)


@require_POST
def dismiss_play(request: MemberRequest, play_id: int) -> HttpResponse:
    plays.dismiss_play(request.user, play_id)
    return _answered(request, play_id)


def _answered(request: MemberRequest, play_id: int) -> HttpResponse:
    """In place the question stays, or a second tap would answer the one that moved up."""
    mine = Play.objects.filter(member=request.user).select_related("film", "viewing")
    if region_asked(request) == f"play-{play_id}" and (play := mine.filter(pk=play_id).first()):
        return render(
            request,
            "connect/play_answered.html",
            {"todo": play, "was_private": "was_private" in request.POST},
        )
    return go_back(request, reverse("home"))
