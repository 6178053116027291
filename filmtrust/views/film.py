from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.context_processors import remember_site_name
from accounts.models import Member, SiteSettings, Viewer
from clubs.agenda import nights_with_film
from clubs.models import Night
from common.paging import Page, page_number, paginate
from common.prepared import first_or_404
from movies.catalogue.availability import where_to_watch
from movies.models import Film, Review
from movies.shown_reviews import shown_by_id
from movies.standing import standings
from recommend.engine.graph import Network
from recommend.explanation import explain
from recommend.forecasts import forecasts
from recommend.network import network_for
from recommend.trusted import in_trust_order, recommended_rating
from social.visibility import prepared_for_viewer

REVIEWS_PER_PAGE = 10


@login_not_required
@require_safe
def film_page(request: HttpRequest, film_id: int) -> HttpResponse:
    film = first_or_404(_film(request.user, film_id))
    remember_site_name(request, film.site_name)
    context: dict[str, Any] = {"film": film}
    network = None
    if request.user.is_authenticated:
        network = network_for(request.user)
        context |= _for_member(request.user, film, network)
        context["nights"] = nights_with_film(request.user, film.pk) if film.has_nights else []
    context["review_count"], context["page"] = _reviews(request, film, network)
    return render(request, "filmtrust/film.html", context)


@prepared_for_viewer
def _film(viewer: Viewer, film_id: int) -> QuerySet[Any]:
    """With two small answers that would each cost the busiest page a query."""
    return (
        Film.objects.visible_to(viewer)
        .filter(pk=film_id)
        .annotate(
            site_name=Subquery(SiteSettings.objects.values("club_name")[:1]),
            has_nights=Exists(Night.objects.filter(film=OuterRef("pk"))),
        )
    )


def _for_member(member: Member, film: Film, network: Network) -> dict[str, Any]:
    recommended = recommended_rating(member, film, network)
    return {
        "recommended": recommended,
        "explanation": explain(member, film, recommended),
        "forecast": forecasts(member, [film.pk])[film.pk],
        "watch": where_to_watch(film, member),
        "standing": standings(member, [film.pk])[film.pk],
    }


def _reviews(request: HttpRequest, film: Film, network: Network | None) -> tuple[int, Page[Review]]:
    needed = page_number(request) * REVIEWS_PER_PAGE + 1
    ids, total = in_trust_order(request.user, film, needed, network)
    page = paginate(request, ids, REVIEWS_PER_PAGE)
    found = {review.pk: review for review in shown_by_id(request.user, page.items)} if page else {}
    return total, Page([found[pk] for pk in page if pk in found], page.number, page.has_next)
