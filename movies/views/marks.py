"""One-click writes from a film's card or page."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from accounts.access import MemberRequest
from common.forms import cleaned
from common.http import go_back, region_asked
from movies.fields import StarsField
from movies.marks import remove_mark, set_mark
from movies.models import Film, Mark
from movies.privacy import set_only_me, share_everything
from movies.ratings import clear_ratings, rate_film
from movies.templatetags.films import mark_buttons


class RatingForm(forms.Form):
    stars = StarsField()
    only_me = forms.BooleanField(required=False)


class MarkForm(forms.Form):
    """Names the outcome instead of toggling, so that a double click does no harm."""

    add = forms.ChoiceField(choices=Mark.Kind, required=False)
    remove = forms.ChoiceField(choices=Mark.Kind, required=False)
    only_me = forms.BooleanField(required=False)


class OnlyMeForm(forms.Form):
    """Names the outcome and carries no entry, so that a stale page can overwrite nothing."""

    hide = forms.BooleanField(required=False)
    share = forms.BooleanField(required=False)
    share_everything = forms.BooleanField(required=False)


@require_POST
def rate(request: MemberRequest, film_id: int) -> HttpResponse:
    film = get_object_or_404(Film.objects.visible_to(request.user), pk=film_id)
    data = cleaned(RatingForm(request.POST))
    rate_film(request.user, film, data["stars"], only_me=data["only_me"])
    return go_back(request, film.get_absolute_url())


@require_POST
def clear_rating(request: MemberRequest, film_id: int) -> HttpResponse:
    film = get_object_or_404(Film.objects.visible_to(request.user), pk=film_id)
    clear_ratings(request.user, [film.pk])
    return go_back(request, film.get_absolute_url())


@require_POST
def mark(request: MemberRequest, film_id: int) -> HttpResponse:
    film = get_object_or_404(Film.objects.visible_to(request.user), pk=film_id)
    data = cleaned(MarkForm(request.POST))
    if data["add"]:
        set_mark(request.user, film, data["add"], only_me=data["only_me"])
    if data["remove"]:
        remove_mark(request.user, film, data["remove"])
    if region_asked(request) == f"marks-{film.pk}":
        marks = set(request.user.marks.filter(film=film).values_list("kind", flat=True))
        return HttpResponse(mark_buttons(film, marks))
    return go_back(request, film.get_absolute_url())


@require_POST
def only_me(request: MemberRequest, film_id: int) -> HttpResponse:
    film = get_object_or_404(Film.objects.visible_to(request.user), pk=film_id)
    data = cleaned(OnlyMeForm(request.POST))
    if data["hide"] or data["share"]:
        set_only_me(request.user, film, only_me=data["hide"])
    elif data["share_everything"]:
        share_everything(request.user, film)
    return go_back(request, film.get_absolute_url())
