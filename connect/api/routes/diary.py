"""A member's own diary."""

from datetime import date
from typing import Annotated, Any

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from ninja import Query, Router
from pydantic import BaseModel, Field

from connect.api.gateway import ApiRequest
from connect.api.paging import Paged, Paging
from connect.api.retries import TAKES_A_KEY, add_once
from connect.api.shapes import (
    Body,
    Changes,
    Day,
    Film,
    Flag,
    OnlyMe,
    Stars,
    film_or_404,
    text_field,
    to_half_stars,
    to_stars,
)
from movies import diary, models

router = Router(tags=["Diary"])


class Details(Body):
    watched_on: Day | None = Field(None, description="Null if you don’t remember.")
    stars: Stars | None = None
    rewatch: Flag = False
    tags: list[Annotated[str, text_field(diary.TAG)]] = Field([], max_length=diary.MAX_TAGS)
    only_me: OnlyMe = False


class NewViewing(Details):
    review: str = Field("", max_length=models.Review.MAX_LENGTH)
    spoiler: Flag = Field(False, description="Whether the review has one.")


class ViewingChanges(Details, Changes):
    pass


class Viewing(BaseModel):
    id: int
    film: Film
    watched_on: date | None
    stars: float | None
    rewatch: bool
    tags: list[str]
    only_me: bool


@router.get("diary", response=Paged[Viewing], summary="Your diary, latest first")
def list_viewings(request: ApiRequest, paging: Query[Paging]) -> Paged[Viewing]:
    page = paging.of(_own(request).order_by(*diary.LATEST_FIRST))
    return Paged[Viewing].of(request, page, [_shown(request, each) for each in page])


@router.post(
    "films/{id:film_id}/diary",
    response={201: Viewing},
    summary="Log a viewing",
    openapi_extra=TAKES_A_KEY,
)
def log_viewing(request: ApiRequest, film_id: int, sent: NewViewing) -> Viewing:
    """Without `watched_on` it is today, in your time zone. Its stars become your rating if they
    are your newest opinion, and the film comes off your watchlist."""
    member, film = request.user, film_or_404(request.user, film_id)
    details = _for_the_write(sent.model_dump(exclude={"review"}))
    if "watched_on" not in sent.model_fields_set:
        details["watched_on"] = diary.today_for(member)
    viewing = add_once(
        request,
        sent,
        member.viewings.all(),
        lambda: diary.log_viewing(member, film, text=sent.review, **details),
        watched_on=details["watched_on"],
    )
    return get_viewing(request, viewing.pk)


@router.get("diary/{id:viewing_id}", response=Viewing, summary="One of your viewings")
def get_viewing(request: ApiRequest, viewing_id: int) -> Viewing:
    return _shown(request, get_object_or_404(_own(request), pk=viewing_id))


@router.patch("diary/{id:viewing_id}", response=Viewing, summary="Change a viewing")
def edit_viewing(request: ApiRequest, viewing_id: int, sent: ViewingChanges) -> Viewing:
    with transaction.atomic():
        request.user.lock()  # Or this could put back what another change has just replaced.
        viewing = get_object_or_404(_own(request), pk=viewing_id)
        details = sent.over(
            watched_on=viewing.watched_on,
            stars=to_stars(viewing.half_stars),
            rewatch=viewing.rewatch,
            tags=_tags(viewing),
            only_me=viewing.only_me_alone,
        )
        diary.edit_viewing(viewing, **_for_the_write(details))
    return get_viewing(request, viewing_id)


@router.delete("diary/{id:viewing_id}", response={204: None}, summary="Delete a viewing")
def delete_viewing(request: ApiRequest, viewing_id: int) -> None:
    """Your rating and reviews of the film stay."""
    diary.delete_viewing(get_object_or_404(request.user.viewings, pk=viewing_id))


def _own(request: ApiRequest) -> QuerySet[models.Viewing]:
    return request.user.viewings.select_related("film").prefetch_related("tags")


def _for_the_write(details: dict[str, Any]) -> dict[str, Any]:
    stars = details.pop("stars")
    return details | {"half_stars": stars and to_half_stars(stars)}


def _tags(viewing: models.Viewing) -> list[str]:
    return [tag.name for tag in sorted(viewing.tags.all(), key=lambda tag: tag.pk)]


def _shown(request: ApiRequest, viewing: models.Viewing) -> Viewing:
    return Viewing(
        id=viewing.pk,
        film=Film.of(request, viewing.film),
        watched_on=viewing.watched_on,
        stars=to_stars(viewing.half_stars),
        rewatch=viewing.rewatch,
        tags=_tags(viewing),
        only_me=viewing.only_me,
    )
