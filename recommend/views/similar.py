from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from common.http import is_htmx
from common.limits import COSTLY_PAGES
from movies.catalogue.search import films_in_order
from movies.models import Film
from recommend.cards import film_cards
from recommend.rankings import similar_films

ON_THE_FILM_PAGE, ON_ITS_OWN_PAGE = 6, 24


@login_not_required
@require_safe
@vary_on_headers("HX-Request")
def more_like_this(request: HttpRequest, film_id: int) -> HttpResponse:
    """The film page asks for a few once they scroll into view, and so costs nothing more."""
    COSTLY_PAGES.enforce(request)
    films = Film.objects.visible_to(request.user)
    film = get_object_or_404(films, pk=film_id)
    part, count = ("#few", ON_THE_FILM_PAGE) if is_htmx(request) else ("", ON_ITS_OWN_PAGE)
    cards = film_cards(request.user, films_in_order(similar_films(film.pk, films, count)))
    return render(request, f"recommend/similar.html{part}", {"film": film, "cards": cards})
