"""Searching and browsing the catalogue."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from common.forms import cleaned
from common.paging import paginate
from movies.catalogue import external_search
from movies.catalogue.browsing import browse
from movies.catalogue.filters import BrowseForm
from movies.catalogue.search import films_in_order
from movies.genres import Genre
from recommend.cards import film_cards

_FIRST_DECADE = 1900


@login_not_required
@require_safe
def films(request: HttpRequest) -> HttpResponse:
    asked = cleaned(BrowseForm(request.GET))
    found = browse(request.user, asked["q"], asked["genre"], asked["decade"], asked["director"])
    page = paginate(request, found)
    context = asked | {
        "page": page,
        "cards": film_cards(request.user, films_in_order(page.items)),
        "genres": list(Genre),
        "decades": range(_FIRST_DECADE, timezone.now().year + 1, 10),
        "source": external_search.outside_source_name() if asked["q"] else "",
    }
    return render(request, "filmtrust/films.html", context)
