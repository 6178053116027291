"""The page of one list."""

from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Viewer
from common.forms import KeyedForm, cleaned, refusals_shown_on
from common.http import form_page, posted, public_url, render_form
from common.paging import paginate
from movies import lists
from movies.catalogue.forms import SearchForm
from movies.catalogue.search import search_films
from movies.models import Film, FilmList
from movies.views.list_items import PAGE_SIZE, NoteForm, page_with
from recommend.cards import with_cards

MATCHES_SHOWN = 6


class PickFilmForm(NoteForm, KeyedForm):
    film = forms.ModelChoiceField(
        Film.objects.none(),
        label=gettext_lazy("Film"),
        error_messages=dict.fromkeys(
            ["required", "invalid_choice"], gettext_lazy("Find a film and pick it.")
        ),
    )

    def __init__(self, data: Any, viewer: Viewer) -> None:
        super().__init__(data)
        cast(Any, self.fields["film"]).queryset = Film.objects.visible_to(viewer)


@login_not_required
@form_page
def list_page(request: HttpRequest, list_id: int) -> HttpResponse:
    """The list. Its owner adds a film by posting to it."""
    visible = FilmList.objects.visible_to(request.user).select_related("member")
    film_list = get_object_or_404(visible, pk=list_id)
    is_mine = film_list.member_id == request.user.pk
    if request.method == "POST" and not is_mine:
        raise Http404
    form = PickFilmForm(posted(request), request.user)
    if form.is_valid():
        with refusals_shown_on(form):
            item = lists.add_to_list(film_list, **form.cleaned_data)
            messages.success(request, _("%(film)s is added.") % {"film": item.film.local_title})
            return redirect(page_with(film_list, lists.number_of(item)))
    query = cleaned(SearchForm(request.POST or request.GET))["q"] if is_mine else ""
    items = lists.in_order(film_list).visible_to(request.user)
    page = paginate(request, items.select_related("film"), PAGE_SIZE)
    context = {
        "film_list": film_list,
        "is_mine": is_mine,
        "page": page,
        "pairs": with_cards(request.user, page),
        "skipped": (page.number - 1) * PAGE_SIZE,
        "length": items.count(),
        "link": public_url(request, film_list.get_absolute_url()),
        "query": query,
        "matches": search_films(query, request.user, limit=MATCHES_SHOWN) if query else [],
    }
    return render_form(request, "filmtrust/list.html", form, **context)
