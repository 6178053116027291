"""Finding, adding and correcting films."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from accounts.common.forms import cleaned
from accounts.common.http import MemberRequest, form_page, moderators_only, posted, render_form
from accounts.common.limits import OUTSIDE_SEARCHES, POSTS
from accounts.common.paging import paginate
from movies.catalogue import elsewhere, writes
from movies.catalogue.browsing import browse
from movies.catalogue.forms import BrowseForm, EditFilmForm, FilmForm, SearchForm
from movies.catalogue.jobs import queue_catalogue_jobs
from movies.catalogue.search import films_in_order, likely_duplicates
from movies.catalogue.sources.service import ServiceError
from movies.genres import Genre
from movies.models import Film

_FIRST_DECADE = 1900


@login_not_required
@require_safe
def films(request: HttpRequest) -> HttpResponse:
    asked = cleaned(BrowseForm(request.GET))
    page = paginate(request, browse(asked["q"], asked["genre"], asked["decade"], asked["director"]))
    context = asked | {
        "page": page,
        "films": films_in_order(page.items),
        "genres": list(Genre),
        "decades": range(_FIRST_DECADE, timezone.now().year + 1, 10),
        "source": elsewhere.outside_source_name() if asked["q"] else "",
    }
    return render(request, "movies/catalogue/films.html", context)


@require_safe
def search_elsewhere(request: MemberRequest) -> HttpResponse:
    query = cleaned(SearchForm(request.GET))["q"]
    context = {"q": query, "source": elsewhere.outside_source_name()}
    if query and context["source"]:
        OUTSIDE_SEARCHES.enforce(request)
        try:
            found = elsewhere.search_elsewhere(query)
            context["offers"] = [(film, elsewhere.seal(film)) for film in found]
        except ServiceError as trouble:
            context["trouble"] = trouble
    return render(request, "movies/catalogue/elsewhere.html", context)


@require_POST
def add_from_elsewhere(request: MemberRequest) -> HttpResponse:
    POSTS.enforce(request)
    (film,) = writes.add_from_source([elsewhere.unseal(request.POST.get("film", ""))])
    queue_catalogue_jobs()
    return redirect(film)


@form_page
def add_film(request: MemberRequest) -> HttpResponse:
    initial = {"title": cleaned(SearchForm(request.GET))["q"]}
    form = FilmForm(posted(request), initial=initial)
    duplicates = []
    if form.is_valid():
        description = form.description()
        if "is_new" not in request.POST:
            duplicates = likely_duplicates(description)
        if not duplicates:
            POSTS.enforce(request)
            film = writes.add_film(description, request.user)
            queue_catalogue_jobs()
            messages.success(request, f"{film} is now in the catalogue.")
            return redirect(film)
    return render_form(request, "movies/catalogue/add.html", form, duplicates=duplicates)


@moderators_only
@form_page
def edit_film(request: MemberRequest, film_id: int) -> HttpResponse:
    film = get_object_or_404(Film, pk=film_id)
    form = EditFilmForm(posted(request), film)
    if form.is_valid():
        writes.edit_film(film.pk, **form.film_fields())
        queue_catalogue_jobs()
        messages.success(request, "Your changes are saved.")
        return redirect(film)
    return render_form(request, "movies/catalogue/edit.html", form, film=film)
