from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import MemberRequest
from accounts.models import Member
from clubs.models import Club
from common.forms import KeyedForm, refusals_shown_on
from common.http import form_page, posted, public_url, render_form
from common.languages import in_english
from common.limits import MINUTE, Limit
from connect import radarr
from connect.models import RadarrList
from movies.models import FilmList

FETCHES = Limit(gettext_noop("fetches of a list"), 60, MINUTE)


class RadarrForm(KeyedForm):
    source = forms.ChoiceField(label=gettext_lazy("Films"))
    includes_only_me = forms.BooleanField(
        label=gettext_lazy("Include films that are only me"),
        required=False,
        help_text=gettext_lazy("Anyone who uses your Radarr can then see them."),
    )

    def __init__(self, data: Any, member: Member) -> None:
        super().__init__(data)
        clubs = {f"club-{club.pk}": club for club in Club.objects.visible_to(member)}
        lists = {f"list-{each.pk}": each for each in member.filmlists.order_by("title")}
        self.sources: dict[str, Club | FilmList] = {**clubs, **lists}
        groups = {_("A club’s coming films"): list(clubs.items()), _("A list"): list(lists.items())}
        choices: list[Any] = [
            ("watchlist", _("My watchlist")),
            *(each for each in groups.items() if each[1]),
        ]
        self.fields["source"] = forms.ChoiceField(label=_("Films"), choices=choices)

    def clean_source(self) -> Club | FilmList | None:
        return self.sources.get(self.cleaned_data["source"])


@form_page
def radarr_lists(request: MemberRequest) -> HttpResponse:
    form = RadarrForm(posted(request), request.user)
    if form.is_valid():
        with refusals_shown_on(form):
            secret = radarr.add_radarr_list(request.user, **form.cleaned_data)
            address = public_url(request, reverse("radarr-films", args=[secret]))
            made = RadarrList.find(secret)
            wanted = (made and radarr.films_of(made)) or []
            counts = {"films": len(wanted), "found": sum(bool(film.tmdb_id) for film in wanted)}
            return render(request, "connect/new_radarr.html", {"address": address, **counts})
    mine = radarr.radarr_lists_of(request.user).select_related("film_list", "club").order_by("-pk")
    sources = list(form.sources.values())
    return render_form(request, "connect/radarr.html", form, addresses=list(mine), sources=sources)


@require_POST
def revoke(request: MemberRequest, radarr_id: int) -> HttpResponse:
    radarr.revoke_radarr_list(request.user, radarr_id)
    messages.success(request, _("The address is revoked."))
    return redirect("radarr")


@login_not_required
@never_cache
@require_safe
@in_english()
def films(request: HttpRequest, radarr_secret: str) -> HttpResponse:
    found = RadarrList.find(radarr_secret)
    if found:
        FETCHES.enforce(found.member)
    if found is None or (wanted := radarr.films_of(found)) is None:
        message = "This address is wrong, or has been revoked."
        return JsonResponse({"code": "unknown_address", "message": message}, status=404)
    found.note_use()
    return JsonResponse(radarr.as_radarr_items(wanted), safe=False)
