"""For you."""

from ninja import Query, Router
from pydantic import BaseModel, Field

from common.forms import cleaned
from common.limits import COSTLY_PAGES
from connect.api.gateway import ApiRequest
from connect.api.paging import Paged
from connect.api.routes.films import FilmFilter
from connect.api.shapes import Film, film_or_404
from movies.catalogue.descriptions import RUNTIMES
from recommend.for_you import answers
from recommend.for_you.forms import FiltersForm
from recommend.for_you.reasons import explain
from recommend.rankings import MOST_PICKS, ForYou

router = Router(tags=["For you"])


class PickFilter(FilmFilter):
    runtime: int | None = Field(
        None, ge=RUNTIMES[0], le=RUNTIMES[-1], description="The most minutes."
    )
    watchlist: bool = Field(False, description="True keeps to your watchlist.")


class Pick(BaseModel):
    film: Film
    forecast: float
    reason: str = Field(description="A sentence for a person to read.")


@router.get("for-you", response=Paged[Pick], summary="Films that you might like, best first")
def list_picks(request: ApiRequest, asked: Query[PickFilter]) -> Paged[Pick]:
    COSTLY_PAGES.enforce(request)
    member, form = request.user, FiltersForm(asked.model_dump())
    cleaned(form)
    films, ranked = form.films_for(member), ForYou(member)
    page = asked.of(ranked.picks(films, MOST_PICKS))
    expected = ranked.forecasts(page)
    items = [
        Pick(
            film=Film.of(request, each.film),
            forecast=expected[film_id].half_stars / 2,
            reason=each.reason,
        )
        for film_id, each in explain(member, ranked, page.items).items()
    ]
    return Paged[Pick].of(request, page, items)


@router.put("films/{id:film_id}/not-for-me", response={204: None}, summary="Stop suggesting a film")
def dismiss_film(request: ApiRequest, film_id: int) -> None:
    answers.dismiss_film(request.user, film_or_404(request.user, film_id))


@router.delete("films/{id:film_id}/not-for-me", response={204: None}, summary="Suggest it again")
def undo_dismissal(request: ApiRequest, film_id: int) -> None:
    answers.undo_dismissal(request.user, film_or_404(request.user, film_id))
