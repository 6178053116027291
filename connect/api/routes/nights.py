"""The nights that a member takes part in."""

import datetime
from typing import Any, Literal, Self

from ninja import Query, Router
from pydantic import BaseModel, Field

from clubs import models
from clubs.agenda import nights_of
from clubs.nights import answers, scoring, voting
from clubs.nights.guests import guests_of, if_visible, voters
from clubs.record.table import rows_for
from clubs.views.lookups import own_night_or_404
from common.http import public_url
from connect.api.gateway import ApiRequest
from connect.api.paging import Paged, Paging
from connect.api.shapes import Body, Film, Person, Stars, film_or_404, to_half_stars

router = Router(tags=["Nights"])


class NightFilter(Paging):
    when: Literal["upcoming", "past"] = Field("upcoming", description="The default is `upcoming`.")


class Answer(Body):
    answer: Literal["coming", "maybe", "declined"]


class NewScore(Body):
    stars: Stars


class Night(BaseModel):
    id: str = Field(description="Keep it private: any member who has it can join the night.")
    url: str
    title: str
    theme: str
    place: str
    note: str
    date: datetime.date | None
    starts_at: datetime.datetime | None = Field(description="Null until it has an hour.")
    time_zone: str
    is_called_off: bool
    host: Person | None
    picker: Person | None
    film: Film | None = Field(description="Null until it is settled.")

    @classmethod
    def of(cls, request: ApiRequest, night: models.Night, **more: Any) -> Self:
        host, picker = (if_visible(request.user, each) for each in (night.host, night.picker))
        return cls(
            id=night.token,
            url=public_url(request, night.get_absolute_url()),
            title=night.title,
            theme=night.theme,
            place=night.place,
            note=night.shown_note,
            date=night.date,
            starts_at=None if night.time is None else night.starts_at,
            time_zone=night.time_zone,
            is_called_off=night.is_called_off,
            host=Person.of(host) if host else None,
            picker=Person.of(picker) if picker else None,
            film=Film.of(request, night.film) if night.film else None,
            **more,
        )


class Guest(BaseModel):
    member: Person
    answer: str = Field(description="`invited`, `coming`, `maybe` or `declined`.")


class Votes(BaseModel):
    film: Film
    voters: list[Person]


class Score(BaseModel):
    name: str
    stars: float


class WholeNight(Night):
    guests: list[Guest]
    votes: list[Votes] = Field(description="While the vote is open. The leader comes first.")
    scores: list[Score] = Field(description="Once the night has begun. The highest comes first.")


@router.get("nights", response=Paged[Night], summary="Your nights, the nearest first")
def list_nights(request: ApiRequest, asked: Query[NightFilter]) -> Paged[Night]:
    nights = nights_of(request.user).select_related("picker")
    page = asked.of(nights.past() if asked.when == "past" else nights.upcoming())
    return Paged[Night].of(request, page, [Night.of(request, night) for night in page])


@router.get(
    "nights/{slug:night_id}", response=WholeNight, summary="A night’s guests, votes and scores"
)
def get_night(request: ApiRequest, night_id: str) -> WholeNight:
    night = own_night_or_404(request.user, night_id)
    guests = guests_of(request.user, night)
    votes = voters(guests) if night.has_vote and night.is_open and not night.film else {}
    scores = rows_for(request.user, [night])[0].highest_first if night.is_watched else []
    return WholeNight.of(
        request,
        night,
        guests=[Guest(member=Person.of(guest.member), answer=guest.state) for guest in guests],
        votes=[
            Votes(film=Film.of(request, film), voters=[Person.of(each) for each in members])
            for film, members in votes.items()
        ],
        scores=[Score(name=str(scorer), stars=half_stars / 2) for scorer, half_stars in scores],
    )


@router.put("nights/{slug:night_id}/answer", response=WholeNight, summary="Say if you are coming")
def answer_night(request: ApiRequest, night_id: str, sent: Answer) -> WholeNight:
    answers.answer(request.user, own_night_or_404(request.user, night_id), sent.answer)
    return get_night(request, night_id)


@router.put(
    "nights/{slug:night_id}/votes/{id:film_id}", response=WholeNight, summary="Vote for a film"
)
def vote(request: ApiRequest, night_id: str, film_id: int) -> WholeNight:
    night = own_night_or_404(request.user, night_id)
    voting.vote(request.user, night, film_or_404(request.user, film_id))
    return get_night(request, night_id)


@router.delete(
    "nights/{slug:night_id}/votes/{id:film_id}", response={204: None}, summary="Take back a vote"
)
def withdraw_vote(request: ApiRequest, night_id: str, film_id: int) -> None:
    night = own_night_or_404(request.user, night_id)
    voting.withdraw_vote(request.user, night, film_or_404(request.user, film_id))


@router.put("nights/{slug:night_id}/score", response=WholeNight, summary="Score the night’s film")
def score_night(request: ApiRequest, night_id: str, sent: NewScore) -> WholeNight:
    """Your score is a viewing in your diary, on the night’s date. If that viewing is only me,
    your stars stay out of `scores`."""
    night = own_night_or_404(request.user, night_id)
    scoring.score_night(request.user, night, to_half_stars(sent.stars))
    return get_night(request, night_id)
