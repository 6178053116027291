"""The demo's taste groups, as its fixtures describe them."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.conf import settings
from django.utils.text import slugify
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from movies.models import Film

# The paper's example of a film whose average says little about what any one member will think.
DIVISIVE_TITLE, DIVISIVE_YEAR = "A Clockwork Orange", 1971
DIVISIVE_FILM = f"{DIVISIVE_TITLE} ({DIVISIVE_YEAR})"

# How the sign-in page describes the first member of each circle.
PITCHES = {
    "sunday": gettext_lazy(
        "Likes warm films. Everyone else admires A Clockwork Orange; her circle can’t stand it."
    ),
    "midnight": gettext_lazy("Lives for horror, cult films and the late show."),
    "arthouse": gettext_lazy("Patient with long takes and subtitles, impatient with explosions."),
    "popcorn": gettext_lazy("Big screen, big sound, opening night."),
    "classics": gettext_lazy("Believes that the pictures peaked around 1950."),
}


@dataclass(frozen=True)
class Circle:
    pitch: StrOrPromise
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
        Circle(PITCHES[name], **taste, **writing[name])
        for name, taste in fixture("circles")["circles"].items()
    ]
