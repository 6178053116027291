from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import Member, Viewer, all_but_names
from movies.models import Mark, Rating, Review
from movies.models.entries import NEWEST_FIRST
from movies.shown_reviews import shown_reviews
from movies.stars import HALF_STARS
from recommend.cards import with_cards
from social.ties import tie_with
from social.visibility import member_or_404, prepared_for_viewer, visible_members

FILMS_SHOWN = 4
REVIEWS_SHOWN = 3
FRIENDS_SHOWN = 8


@login_not_required
@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    viewer = request.user
    member = member_or_404(viewer, name)
    counts = dict(_rating_counts(viewer, member.pk))
    ratings = _latest_ratings(viewer, member.pk)
    entries: list[Rating | Mark] = [*ratings, *_latest_favourites(viewer, member.pk)]
    cards = with_cards(viewer, entries)
    context = {
        "member": member,
        "tie": tie_with(viewer, member),
        "rating_count": sum(counts.values()),
        "rating_histogram": [counts.get(half_stars, 0) for half_stars in HALF_STARS],
        "ratings": cards[: len(ratings)],
        "favourites": cards[len(ratings) :],
        "reviews": _latest_reviews(viewer, member.pk),
        "friends": _first_friends(viewer, member.pk),
    }
    return render(request, "filmtrust/profile.html", context)


@prepared_for_viewer
def _rating_counts(viewer: Viewer, member_id: int) -> QuerySet[Rating, Any]:
    ratings = Rating.objects.visible_to(viewer).filter(member=member_id)
    return ratings.values_list("half_stars").annotate(Count("pk"))


@prepared_for_viewer
def _latest_ratings(viewer: Viewer, member_id: int) -> QuerySet[Rating]:
    ratings = Rating.objects.visible_to(viewer).filter(member=member_id)
    return ratings.select_related("film").order_by(*NEWEST_FIRST)[:FILMS_SHOWN]


@prepared_for_viewer
def _latest_favourites(viewer: Viewer, member_id: int) -> QuerySet[Mark]:
    marks = Mark.objects.visible_to(viewer).filter(member=member_id, kind=Mark.Kind.FAVOURITE)
    return marks.select_related("film").order_by(*NEWEST_FIRST)[:FILMS_SHOWN]


@prepared_for_viewer
def _latest_reviews(viewer: Viewer, member_id: int) -> QuerySet[Review]:
    reviews = shown_reviews(viewer).filter(member=member_id)
    return reviews.select_related("film").order_by(*NEWEST_FIRST)[:REVIEWS_SHOWN]


@prepared_for_viewer
def _first_friends(viewer: Viewer, member_id: int) -> QuerySet[Member]:
    friends = visible_members(viewer).filter(listings__member=member_id)
    return friends.defer(*all_but_names()).order_by("username")[:FRIENDS_SHOWN]
