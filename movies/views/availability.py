"""A film's trailer and where to watch it. The film's page loads this separately."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from accounts.access import MemberRequest
from common.http import form_page, posted, render_form
from common.limits import OUTSIDE_SEARCHES
from movies.catalogue.availability import fetch_availability, set_country, where_to_watch
from movies.catalogue.forms import CountryForm
from movies.catalogue.sources.service import ServiceError
from movies.models import Film


@form_page
def watch(request: MemberRequest, film_id: int) -> HttpResponse:
    film = get_object_or_404(Film.objects.visible_to(request.user), pk=film_id)
    found, trouble = where_to_watch(film, request.user), None
    if found is None:
        return redirect(film)
    form = CountryForm(posted(request), initial={"country": found.country})
    if form.is_valid():
        set_country(request.user, form.cleaned_data["country"])
        return redirect(f"{film.get_absolute_url()}#watch")
    if not found.is_fresh and OUTSIDE_SEARCHES.allows(request):
        try:
            fetch_availability(film)
            found = where_to_watch(film, request.user)
        except ServiceError as error:
            trouble = error
    template = "movies/catalogue/watch.html"
    return render_form(request, template, form, film=film, watch=found, trouble=trouble)
