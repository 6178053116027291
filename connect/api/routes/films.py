"""Search, and a film with its three ratings."""

from typing import Literal

from django.db.models import QuerySet
from django.http import Http404
from ninja import Query, Router
from pydantic import BaseModel, Field

from accounts.models import Viewer
from common.forms import cleaned
from connect.api.gateway import ApiRequest
from connect.api.paging import Paged, Paging
from connect.api.shapes import Film, to_stars
from movies import models
from movies.catalogue.browsing import browse
from movies.catalogue.descriptions import MAX_NAME_LENGTH, TMDB_IDS
from movies.catalogue.filters import BrowseForm
from movies.catalogue.search import MAX_QUERY_LENGTH, films_in_order
from movies.genres import GENRES_BY_SLUG
from movies.standing import standings
from recommend.forecasts import forecasts
from recommend.trusted import recommended_rating
from social.visibility import prepared_for_viewer

router = Router(tags=["Films"])

MarkKind = Literal["seen", "watchlist", "favourite"]


class FilmFilter(Paging):
    genre: str = Field(default_factory=str, json_schema_extra={"enum": [*GENRES_BY_SLUG]})
    decade: int | None = Field(None, multiple_of=10, description="Its first year, such as 1970.")


class Search(FilmFilter):
    q: str = Field("", max_length=MAX_QUERY_LENGTH, description="As typed in the search box.")
    director: str = Field("", max_length=MAX_NAME_LENGTH)
    imdb_id: str | None = Field(None, pattern=r"^tt[0-9]{7,10}$")
    tmdb_id: int | None = Field(None, ge=TMDB_IDS[0], le=TMDB_IDS[-1])


class Mine(BaseModel):
    stars: float | None
    marks: list[MarkKind]
    only_me: bool = Field(description="Whether the whole film is only me.")


class RatedFilm(Film):
    recommended: float | None = Field(description="From the people whom you trust, in stars.")
    forecast: float = Field(description="The stars that you are expected to give it.")
    forecast_low: float = Field(description="About four ratings in five fall from low to high.")
    forecast_high: float
    mine: Mine


@router.get("films", response=Paged[Film], summary="Search or browse the catalogue")
def list_films(request: ApiRequest, asked: Query[Search]) -> Paged[Film]:
    """The best match comes first, or else the best known. An outside id overrides the rest."""
    words = cleaned(BrowseForm(request.GET))
    found = browse(request.user, words["q"], words["genre"], words["decade"], words["director"])
    if ids := asked.model_dump(include={"imdb_id", "tmdb_id"}, exclude_none=True):
        films = models.Film.objects.visible_to(request.user)
        found = films.filter(**ids).values_list("pk", flat=True)
    page = asked.of(found)
    items = [Film.of(request, film) for film in films_in_order(page.items)]
    return Paged[Film].of(request, page, items)


@router.get("films/{id:film_id}", response=RatedFilm, summary="A film and its three ratings")
def get_film(request: ApiRequest, film_id: int) -> RatedFilm:
    member = request.user
    film = next(iter(_film(member, film_id)), None)
    if film is None:
        raise Http404
    forecast, mine = forecasts(member, [film_id])[film_id], standings(member, [film_id])[film_id]
    return RatedFilm.of(
        request,
        film,
        recommended=to_stars(recommended_rating(member, film).half_stars),
        forecast=to_stars(forecast.half_stars),
        forecast_low=to_stars(forecast.low),
        forecast_high=to_stars(forecast.high),
        mine={
            "stars": to_stars(mine.half_stars),
            "marks": sorted(mine.marks),
            "only_me": mine.only_me,
        },
    )


@prepared_for_viewer
def _film(viewer: Viewer, film_id: int) -> QuerySet[models.Film]:
    return models.Film.objects.visible_to(viewer).filter(pk=film_id)
