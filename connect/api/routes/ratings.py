"""A member's own ratings and marks, and the only-me switch of a film."""

from datetime import datetime

from ninja import Query, Router
from pydantic import BaseModel, Field

from connect.api.gateway import ApiRequest
from connect.api.paging import Paged, Paging
from connect.api.routes.films import MarkKind, RatedFilm, get_film
from connect.api.shapes import Body, Film, Flag, OnlyMe, Stars, film_or_404, to_half_stars
from movies import marks, privacy, ratings
from movies.models.entries import NEWEST_FIRST

router = Router(tags=["Ratings and watchlist"])


class Privacy(Body):
    only_me: Flag = Field(
        default=False, description="True hides it. What is only me already stays so."
    )


class NewRating(Privacy):
    stars: Stars


class Switch(Body):
    only_me: OnlyMe


class Rating(BaseModel):
    film: Film
    stars: float
    only_me: bool
    given_at: datetime | None = Field(description="Null if it was imported without a date.")


class Mark(BaseModel):
    film: Film
    only_me: bool
    added_at: datetime


AS_IT_IS = Privacy()


@router.get("ratings", response=Paged[Rating], summary="Your ratings, newest first")
def list_ratings(request: ApiRequest, paging: Query[Paging]) -> Paged[Rating]:
    page = paging.of(request.user.ratings.select_related("film").order_by(*NEWEST_FIRST))
    items = [
        Rating(
            film=Film.of(request, each.film),
            stars=each.half_stars / 2,
            only_me=each.only_me,
            given_at=each.given_at,
        )
        for each in page
    ]
    return Paged[Rating].of(request, page, items)


@router.put("films/{id:film_id}/rating", response=RatedFilm, summary="Rate a film")
def rate_film(request: ApiRequest, film_id: int, sent: NewRating) -> RatedFilm:
    film = film_or_404(request.user, film_id)
    ratings.rate_film(request.user, film, to_half_stars(sent.stars), only_me=sent.only_me)
    return get_film(request, film_id)


@router.delete("films/{id:film_id}/rating", response={204: None}, summary="Remove your rating")
def clear_rating(request: ApiRequest, film_id: int) -> None:
    ratings.clear_ratings(request.user, [film_or_404(request.user, film_id).pk])


@router.get("watchlist", response=Paged[Mark], summary="Your watchlist, newest first")
def list_watchlist(request: ApiRequest, paging: Query[Paging]) -> Paged[Mark]:
    return _marked(request, paging, "watchlist")


@router.get("favourites", response=Paged[Mark], summary="Your favourites, newest first")
def list_favourites(request: ApiRequest, paging: Query[Paging]) -> Paged[Mark]:
    return _marked(request, paging, "favourite")


@router.get("seen", response=Paged[Mark], summary="The films that you marked seen, newest first")
def list_seen(request: ApiRequest, paging: Query[Paging]) -> Paged[Mark]:
    """A film that you only rated or logged is in `ratings` or `diary` instead."""
    return _marked(request, paging, "seen")


@router.put(
    "films/{id:film_id}/marks/{kind}",
    response=RatedFilm,
    summary="Put a film on your watchlist, or mark it seen or a favourite",
)
def set_mark(
    request: ApiRequest, film_id: int, kind: MarkKind, sent: Privacy = AS_IT_IS
) -> RatedFilm:
    marks.set_mark(request.user, film_or_404(request.user, film_id), kind, only_me=sent.only_me)
    return get_film(request, film_id)


@router.delete("films/{id:film_id}/marks/{kind}", response={204: None}, summary="Take a mark off")
def remove_mark(request: ApiRequest, film_id: int, kind: MarkKind) -> None:
    marks.remove_mark(request.user, film_or_404(request.user, film_id), kind)


@router.put("films/{id:film_id}/only-me", response=RatedFilm, summary="Hide or share a whole film")
def set_only_me(request: ApiRequest, film_id: int, sent: Switch) -> RatedFilm:
    """Sharing it leaves private the viewings and reviews that you made only me one by one."""
    privacy.set_only_me(request.user, film_or_404(request.user, film_id), only_me=sent.only_me)
    return get_film(request, film_id)


def _marked(request: ApiRequest, paging: Paging, kind: MarkKind) -> Paged[Mark]:
    found = request.user.marks.filter(kind=kind).select_related("film")
    page = paging.of(found.order_by(*NEWEST_FIRST))
    items = [
        Mark(film=Film.of(request, each.film), only_me=each.only_me, added_at=each.posted_at)
        for each in page
    ]
    return Paged[Mark].of(request, page, items)
