from django.contrib.auth.decorators import login_not_required
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from movies.models import Mark, Rating
from movies.models.entries import NEWEST_FIRST
from movies.shown_reviews import shown_reviews
from movies.stars import HALF_STARS
from recommend.cards import with_cards
from social.ties import tie_with
from social.visibility import member_or_404, visible_members

FILMS_SHOWN = 4
REVIEWS_SHOWN = 3
FRIENDS_SHOWN = 8


@login_not_required
@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    viewer = request.user
    member = member_or_404(viewer, name)
    ratings = Rating.objects.visible_to(viewer).filter(member=member)
    favourites = Mark.objects.visible_to(viewer).filter(member=member, kind=Mark.Kind.FAVOURITE)
    reviews = shown_reviews(viewer).filter(member=member)
    friends = visible_members(viewer).filter(listings__member=member)
    counts = dict(ratings.values_list("half_stars").annotate(Count("pk")))
    context = {
        "member": member,
        "tie": tie_with(viewer, member),
        "rating_count": sum(counts.values()),
        "rating_histogram": [counts.get(half_stars, 0) for half_stars in HALF_STARS],
        "ratings": with_cards(
            viewer, ratings.select_related("film").order_by(*NEWEST_FIRST)[:FILMS_SHOWN]
        ),
        "favourites": with_cards(
            viewer, favourites.select_related("film").order_by(*NEWEST_FIRST)[:FILMS_SHOWN]
        ),
        "reviews": list(reviews.select_related("film").order_by(*NEWEST_FIRST)[:REVIEWS_SHOWN]),
        "friends": list(friends.order_by("username")[:FRIENDS_SHOWN]),
    }
    return render(request, "filmtrust/profile.html", context)
