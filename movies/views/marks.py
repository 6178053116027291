"""One-click writes from a film's card or page."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from accounts.access import MemberRequest
from common.forms import cleaned
from common.http import go_back, region_asked
from movies.fields import StarsField
from movies.marks import remove_mark, set_mark, set_only_me
from movies.models import Film, Mark
from movies.ratings import clear_ratings, rate_film
from movies.templatetags.films import mark_buttons


class RatingForm(forms.Form):
    stars = StarsField()
    only_me = forms.NullBooleanField(required=False)


class MarkForm(forms.Form):
    """Names the outcome instead of toggling, so that a double click does no harm."""

    add = forms.ChoiceField(choices=Mark.Kind, required=False)
    remove = forms.ChoiceField(choices=Mark.Kind, required=False)
    only_me = forms.NullBooleanField(required=False)


class OnlyMeForm(forms.Form):
    hide = forms.ChoiceField(choices=Mark.Kind, required=False)
    share = forms.ChoiceField(choices=Mark.Kind, required=False)


@require_POST
def rate(request: MemberRequest, film_id: int) -> HttpResponse:
    film = get_object_or_404(Film, pk=film_id)
    data = cleaned(RatingForm(request.POST))
    rate_film(request.user, film, data["stars"], only_me=data["only_me"])
    return go_back(request, film.get_absolute_url())


@require_POST
def clear_rating(request: MemberRequest, film_id: int) -> HttpResponse:
    film = get_object_or_404(Film, pk=film_id)
    clear_ratings(request.user, [film.pk])
    return go_back(request, film.get_absolute_url())


@require_POST
def mark(request: MemberRequest, film_id: int) -> HttpResponse:
    film = get_object_or_404(Film, pk=film_id)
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
    film = get_object_or_404(Film, pk=film_id)
    data = cleaned(OnlyMeForm(request.POST))
    if kind := data["hide"] or data["share"]:
        set_only_me(request.user, film, kind, only_me=bool(data["hide"]))
    return go_back(request, film.get_absolute_url())
