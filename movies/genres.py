"""The fixed set of genres. A film stores its genres as one bit mask."""

from enum import IntFlag, auto

from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise


class Genre(IntFlag):
    # The order is stored in databases and backups: add new genres at the end.
    ACTION = auto()
    ADVENTURE = auto()
    ANIMATION = auto()
    BIOGRAPHY = auto()
    COMEDY = auto()
    CRIME = auto()
    DOCUMENTARY = auto()
    DRAMA = auto()
    FAMILY = auto()
    FANTASY = auto()
    FILM_NOIR = auto()
    HISTORY = auto()
    HORROR = auto()
    MUSIC = auto()
    MUSICAL = auto()
    MYSTERY = auto()
    ROMANCE = auto()
    SCIENCE_FICTION = auto()
    SPORT = auto()
    THRILLER = auto()
    WAR = auto()
    WESTERN = auto()

    @property
    def slug(self) -> str:
        return str(self.name).lower().replace("_", "-")

    @property
    def label(self) -> StrOrPromise:
        return _LABELS[self]

    @property
    def english_name(self) -> str:
        """For files and programs."""
        return str(self.name).capitalize().replace("_", " ")


_LABELS = {
    Genre.ACTION: pgettext_lazy("genre", "Action"),
    Genre.ADVENTURE: pgettext_lazy("genre", "Adventure"),
    Genre.ANIMATION: pgettext_lazy("genre", "Animation"),
    Genre.BIOGRAPHY: pgettext_lazy("genre", "Biography"),
    Genre.COMEDY: pgettext_lazy("genre", "Comedy"),
    Genre.CRIME: pgettext_lazy("genre", "Crime"),
    Genre.DOCUMENTARY: pgettext_lazy("genre", "Documentary"),
    Genre.DRAMA: pgettext_lazy("genre", "Drama"),
    Genre.FAMILY: pgettext_lazy("genre", "Family"),
    Genre.FANTASY: pgettext_lazy("genre", "Fantasy"),
    Genre.FILM_NOIR: pgettext_lazy("genre", "Film noir"),
    Genre.HISTORY: pgettext_lazy("genre", "History"),
    Genre.HORROR: pgettext_lazy("genre", "Horror"),
    Genre.MUSIC: pgettext_lazy("genre", "Music"),
    Genre.MUSICAL: pgettext_lazy("genre", "Musical"),
    Genre.MYSTERY: pgettext_lazy("genre", "Mystery"),
    Genre.ROMANCE: pgettext_lazy("genre", "Romance"),
    Genre.SCIENCE_FICTION: pgettext_lazy("genre", "Science fiction"),
    Genre.SPORT: pgettext_lazy("genre", "Sport"),
    Genre.THRILLER: pgettext_lazy("genre", "Thriller"),
    Genre.WAR: pgettext_lazy("genre", "War"),
    Genre.WESTERN: pgettext_lazy("genre", "Western"),
}
GENRES_BY_SLUG = {genre.slug: genre for genre in Genre}
