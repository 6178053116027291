"""Reviews as pages show them: with their author, stars, likes and comments, in one query."""

from typing import Any

from django.db.models import Exists, F, Func, IntegerField, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts.models import Viewer, all_but_names
from movies.models import Comment, Like, Rating, Review, Viewing
from social.visibility import prepared_for_viewer


def shown_reviews(viewer: Viewer) -> QuerySet[Review]:
    """Adds `half_stars`, `like_count`, `comment_count` and `is_liked`, as the viewer sees them."""
    viewing = Viewing.objects.visible_to(viewer).filter(pk=OuterRef("viewing"))
    rating = Rating.objects.visible_to(viewer).filter(
        member=OuterRef("member"), film=OuterRef("film")
    )
    likes = Like.objects.visible_to(viewer).filter(review=OuterRef("pk"))
    comments = Comment.objects.visible_to(viewer).filter(review=OuterRef("pk"))
    return (
        Review.objects.visible_to(viewer)
        .select_related("member")
        .defer(*all_but_names("member__"))
        .annotate(
            half_stars=Coalesce(viewing.values("half_stars"), rating.values("half_stars")),
            like_count=_count(likes),
            comment_count=_count(comments),
            is_liked=Exists(likes.filter(member__pk=viewer.pk or 0)),
        )
    )


@prepared_for_viewer
def shown_by_id(viewer: Viewer, ids: list[int]) -> QuerySet[Review]:
    return shown_reviews(viewer).filter(pk__in=ids)


def _count(rows: QuerySet[Any]) -> Subquery:
    return Subquery(rows.values(count=Func(F("pk"), function="COUNT", output_field=IntegerField())))
