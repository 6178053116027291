"""The fixed set of genres. A film stores its genres as one bit mask."""

from enum import IntFlag, auto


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
    def label(self) -> str:
        return str(self.name).capitalize().replace("_", " ")


GENRES_BY_SLUG = {genre.slug: genre for genre in Genre}
