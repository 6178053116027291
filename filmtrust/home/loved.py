"""The films that a member's friends love. Imports count, so it fills a Home that has no news."""

from typing import NamedTuple

from django.db.models import Count, Sum

from accounts.models import Member
from movies.models import Film, Mark, Rating

FILMS_SHOWN = 12
FRIENDS_ASKED = 12  # The most trusted. Asking hundreds would read all their ratings.
LEAST_HALF_STARS = 7


class Loved(NamedTuple):
    film: Film
    friends: list[Member]  # By name.


def loved_by_friends(viewer: Member) -> list[Loved]:
    """Those that most friends love come first. The viewer has seen none of them."""
    closest = viewer.friendships.order_by("-trust", "pk").values_list("friend", flat=True)
    loves = Rating.objects.visible_to(viewer).filter(
        member__in=list(closest[:FRIENDS_ASKED]), half_stars__gte=LEAST_HALF_STARS
    )
    unseen = (
        loves.exclude(film__in=viewer.ratings.values("film"))
        .exclude(film__in=viewer.viewings.values("film"))
        .exclude(film__in=viewer.marks.filter(kind=Mark.Kind.SEEN).values("film"))
    )
    ranked = unseen.values("film").annotate(fans=Count("pk"), stars=Sum("half_stars"))
    best = ranked.order_by("-fans", "-stars", "film").values_list("film", flat=True)
    film_ids = list(best[:FILMS_SHOWN])
    found: dict[int, Loved] = {}
    chosen = loves.filter(film__in=film_ids).select_related("member", "film")
    for rating in chosen.order_by("member__username"):
        found.setdefault(rating.film_id, Loved(rating.film, [])).friends.append(rating.member)
    return [found[pk] for pk in film_ids if pk in found]
