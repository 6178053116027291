"""The values and shapes that several routes share."""

from datetime import date
from typing import Annotated, Any, Self

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from accounts.models import Member
from common.http import public_url
from common.validation import TextRule
from movies import models
from movies.catalogue.tmdb_terms import publishable
from movies.genres import Genre

Stars = Annotated[float, Field(strict=True, ge=0.5, le=4, multiple_of=0.5)]
Flag = Annotated[bool, Field(strict=True)]
OnlyMe = Annotated[Flag, Field(description="Nobody else sees it, and it counts in no average.")]


def _parse_day(value: object) -> date:
    """pydantic would also take a number of seconds."""
    if not (isinstance(value, str) and len(value) == len("2024-12-31")):
        raise ValueError("A date is written as 2024-12-31.")
    return date.fromisoformat(value)


Day = Annotated[date, BeforeValidator(_parse_day)]


def text_field(rule: TextRule) -> Any:
    """Puts a write's own rule in the document."""
    return Field(min_length=int(rule.required), max_length=rule.longest)


def to_stars(half_stars: int | None) -> float | None:
    return half_stars / 2 if half_stars else None


def to_half_stars(stars: float) -> int:
    return round(stars * 2)


class Body(BaseModel):
    # An unknown field is refused, or a misspelt `only_me` would share what was meant to be private.
    model_config = ConfigDict(extra="forbid")


def _without_defaults(schema: dict[str, Any]) -> None:
    for each in schema["properties"].values():
        each.pop("default", None)


class Changes(Body):
    """A field that is left out stays as it is, so its default means nothing."""

    model_config = ConfigDict(json_schema_extra=_without_defaults)

    def over(self, **current: Any) -> dict[str, Any]:
        return current | self.model_dump(exclude_unset=True)


class Error(BaseModel):
    code: str = Field(description="Such as `not_found`, `invalid` or `date_in_future`.")
    message: str = Field(description="For a person to read.")
    fields: dict[str, str] = Field(description="What is wrong with each value, by its name.")


class Person(BaseModel):
    username: str
    name: str

    @classmethod
    def of(cls, member: Member) -> Self:
        return cls(username=member.username, name=str(member))


class Film(BaseModel):
    id: int
    url: str
    title: str
    year: int | None
    original_title: str
    directors: list[str]
    runtime: int | None = Field(description="In minutes.")
    genres: list[str]
    imdb_id: str | None
    tmdb_id: int | None
    average: float | None = Field(description="Of all shared ratings, in stars.")
    rating_count: int

    @classmethod
    def of(cls, request: HttpRequest, film: models.Film, **more: Any) -> Self:
        facts = publishable(film)
        return cls(
            id=film.pk,
            url=public_url(request, film.get_absolute_url()),
            title=facts.title,
            year=facts.year,
            original_title=facts.original_title,
            directors=list(facts.directors),
            runtime=facts.runtime,
            genres=[genre.slug for genre in Genre(facts.genre_mask)],
            imdb_id=film.imdb_id or None,
            tmdb_id=film.tmdb_id,
            average=film.average,
            rating_count=film.rating_count,
            **more,
        )


def film_or_404(member: Member, film_id: int) -> models.Film:
    return get_object_or_404(models.Film.objects.visible_to(member), pk=film_id)
