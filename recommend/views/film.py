from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from movies.models import Film


@login_not_required
def film_page(request: HttpRequest, film_id: int) -> HttpResponse:
    return render(
        request,
        "recommend/film.html",
        {"film": get_object_or_404(Film, pk=film_id), "films": Film.objects.all()[:48]},
    )
