"""The demo's taste groups, as its fixtures describe them."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.conf import settings
from django.utils.text import slugify

from movies.models import Film

# The paper's example of a film whose average says little about what any one member will think.
DIVISIVE_TITLE, DIVISIVE_YEAR = "A Clockwork Orange", 1971
DIVISIVE_FILM = f"{DIVISIVE_TITLE} ({DIVISIVE_YEAR})"


@dataclass(frozen=True)
class Circle:
    pitch: str
    era: float
    genres: dict[str, float]
    clockwork_orange: list[float]
    tags: list[str]
    members: list[list[str]]
    reviews: list[list[Any]]
    lists: list[list[Any]]

    def appeal(self, film: Film) -> float:
        """In stars above or below what anyone would give."""
        age = (1990 - (film.year or 1990)) / 50
        return self.era * age + sum(self.genres.get(genre.slug, 0) for genre in film.genres)


def username_for(name: str) -> str:
    return slugify(name.split()[0])


@cache
def fixture(name: str) -> dict[str, Any]:
    with (settings.ASSETS_DIR / "fixtures" / "demo" / f"{name}.toml").open("rb") as file:
        return tomllib.load(file)


def circles() -> list[Circle]:
    writing = fixture("writing")["circles"]
    return [
        Circle(**taste, **writing[name]) for name, taste in fixture("circles")["circles"].items()
    ]
