"""A film's reviews in trust order, and a member's own."""

from datetime import datetime
from typing import Annotated, Any

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from ninja import Query, Router
from pydantic import BaseModel, Field

from common.http import public_url
from connect.api.gateway import ApiRequest
from connect.api.paging import Paged, Paging
from connect.api.retries import TAKES_A_KEY, add_once
from connect.api.shapes import (
    Body,
    Changes,
    Film,
    Flag,
    OnlyMe,
    Person,
    film_or_404,
    text_field,
    to_stars,
)
from movies import models, reviews
from movies.models.entries import NEWEST_FIRST
from movies.shown_reviews import shown_by_id, shown_reviews
from recommend.trusted import in_trust_order

router = Router(tags=["Reviews"])

Text = Annotated[str, text_field(reviews.REVIEW_TEXT)]


class ReviewFilter(Paging):
    spoilers: bool = Field(False, description="True gives the text of reviews with spoilers too.")


class NewReview(Body):
    text: Text
    spoiler: Flag = False
    only_me: OnlyMe = False


class ReviewChanges(NewReview, Changes):
    text: Text = ""


class Review(BaseModel):
    id: int
    url: str
    film: Film
    author: Person
    stars: float | None
    text: str | None = Field(description="Null for a spoiler that you did not ask for.")
    spoiler: bool
    only_me: bool
    like_count: int
    comment_count: int
    posted_at: datetime
    edited_at: datetime | None


@router.get(
    "films/{id:film_id}/reviews", response=Paged[Review], summary="A film’s reviews, in trust order"
)
def list_film_reviews(
    request: ApiRequest, film_id: int, asked: Query[ReviewFilter]
) -> Paged[Review]:
    """Your own come first, then those of the people whom you trust most."""
    film = film_or_404(request.user, film_id)
    page = asked.of(in_trust_order(request.user, film, asked.page * asked.page_size + 1).first_ids)
    found = {review.pk: review for review in shown_by_id(request.user, page.items)}
    items = [_shown(request, found[pk], film, asked.spoilers) for pk in page if pk in found]
    return Paged[Review].of(request, page, items)


@router.post(
    "films/{id:film_id}/reviews",
    response={201: Review},
    summary="Write a review",
    openapi_extra=TAKES_A_KEY,
)
def write_review(request: ApiRequest, film_id: int, sent: NewReview) -> Review:
    member, film = request.user, film_or_404(request.user, film_id)
    review = add_once(
        request,
        sent,
        member.reviews.all(),
        lambda: reviews.write_review(member, film, **sent.model_dump()),
        edited_at=None,
    )
    return get_review(request, review.pk)


@router.get("reviews", response=Paged[Review], summary="Your reviews, newest first")
def list_reviews(request: ApiRequest, paging: Query[Paging]) -> Paged[Review]:
    page = paging.of(_own(request).order_by(*NEWEST_FIRST))
    return Paged[Review].of(request, page, [_shown(request, each, each.film) for each in page])


@router.get("reviews/{id:review_id}", response=Review, summary="One of your reviews")
def get_review(request: ApiRequest, review_id: int) -> Review:
    review = get_object_or_404(_own(request), pk=review_id)
    return _shown(request, review, review.film)


@router.patch("reviews/{id:review_id}", response=Review, summary="Change a review")
def edit_review(request: ApiRequest, review_id: int, sent: ReviewChanges) -> Review:
    with transaction.atomic():
        request.user.lock()
        review = get_object_or_404(request.user.reviews, pk=review_id)
        changed = sent.over(text=review.text, spoiler=review.spoiler, only_me=review.only_me_alone)
        reviews.edit_review(review, **changed)
    return get_review(request, review_id)


@router.delete("reviews/{id:review_id}", response={204: None}, summary="Delete a review")
def delete_review(request: ApiRequest, review_id: int) -> None:
    reviews.delete_review(get_object_or_404(request.user.reviews, pk=review_id))


def _own(request: ApiRequest) -> QuerySet[models.Review]:
    return shown_reviews(request.user).filter(member=request.user).select_related("film")


def _shown(request: ApiRequest, review: Any, film: models.Film, spoilers: bool = False) -> Review:
    """The review comes from `shown_reviews`, which adds its stars and counts."""
    is_open = spoilers or not review.spoiler or review.member_id == request.user.pk
    return Review(
        id=review.pk,
        url=public_url(request, review.get_absolute_url()),
        film=Film.of(request, film),
        author=Person.of(review.member),
        stars=to_stars(review.half_stars),
        text=review.text if is_open else None,
        spoiler=review.spoiler,
        only_me=review.only_me,
        like_count=review.like_count,
        comment_count=review.comment_count,
        posted_at=review.posted_at,
        edited_at=review.edited_at,
    )
