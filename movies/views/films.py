"""Adding and correcting films."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access import MemberRequest, moderators_only
from accounts.submissions import added_before
from common.forms import cleaned, refusals_shown_on
from common.http import form_page, posted, render_form
from common.limits import OUTSIDE_SEARCHES
from movies.catalogue import external_search, writes
from movies.catalogue.forms import EditFilmForm, NewFilmForm, SearchForm
from movies.catalogue.jobs import queue_catalogue_jobs
from movies.catalogue.matching import similar_films
from movies.catalogue.member_films import add_film_by_hand
from movies.catalogue.sources.service import ServiceError
from movies.models import Film


@require_safe
def search_external(request: MemberRequest) -> HttpResponse:
    query = cleaned(SearchForm(request.GET))["q"]
    context: dict[str, object] = {"q": query, "source": external_search.outside_source_name()}
    if query and context["source"]:
        OUTSIDE_SEARCHES.enforce(request)
        try:
            context["offers"] = external_search.search_source(query)
        except ServiceError as trouble:
            context["trouble"] = trouble
    return render(request, "movies/catalogue/external_search.html", context)


@require_POST
def add_external(request: MemberRequest) -> HttpResponse:
    film = external_search.add_offered_film(request.POST.get("film", ""), request.user)
    queue_catalogue_jobs()
    return redirect(film)


@form_page
def add_film(request: MemberRequest) -> HttpResponse:
    initial = {"title": cleaned(SearchForm(request.GET))["q"]}
    form = NewFilmForm(posted(request), initial=initial)
    duplicates = []
    if form.is_valid():
        description, key = form.description(), form.cleaned_data["key"]
        if "is_new" not in request.POST and not added_before(request.user, key, Film.objects.all()):
            duplicates = similar_films(description, request.user)
        if not duplicates:
            with refusals_shown_on(form):
                film = add_film_by_hand(description, request.user, key=key)
                queue_catalogue_jobs()
                messages.success(request, _("%(film)s is now in the catalogue.") % {"film": film})
                return redirect(film)
    return render_form(request, "movies/catalogue/add.html", form, duplicates=duplicates)


@moderators_only
@form_page
def edit_film(request: MemberRequest, film_id: int) -> HttpResponse:
    film = get_object_or_404(Film.objects.visible_to(request.user), pk=film_id)
    form = EditFilmForm(posted(request), film)
    if form.is_valid():
        with refusals_shown_on(form):
            writes.edit_film(film.pk, **form.film_fields())
            queue_catalogue_jobs()
            messages.success(request, _("Your changes are saved."))
            return redirect(film)
    return render_form(request, "movies/catalogue/edit.html", form, film=film)
