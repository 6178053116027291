"""Why a film is put forward. Each reason is a fact that the member could check for themselves."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np

from recommend.engine.arrays import Ids, Mask, positions
from recommend.engine.forecast.facts import GENRES, same_group
from recommend.engine.forecast.history import History
from recommend.engine.forecast.model import Model
from recommend.engine.forecast.priors import CENTRE
from recommend.engine.forecast.scale import LIKED
from recommend.engine.forecast.similarity import likeness

MOST_LIKED_FILMS = 300
CLEARLY_ALIKE = 0.75
FOND_OF_GENRE = 3  # liked films
ACCLAIMED = CENTRE + 0.75
WIDELY_SEEN = 40  # a label's reach, or a number of the reference's raters


class Why(StrEnum):
    """The first that holds is given."""

    FRIENDS = "friends"  # at least half of the friends who rated it liked it
    WATCHLIST = "watchlist"
    SERIES = "series"  # the member liked this film of the same series
    DIRECTOR = "director"  # …or by the same director
    SIMILAR = "similar"  # …or much like it
    GENRE = "genre"  # the member likes this genre more than their other films
    ACCLAIMED = "acclaimed"  # most who have seen it liked it
    WIDELY_SEEN = "widely_seen"
    FORECAST = "forecast"  # only that the member is forecast to like it well enough


class Reason(NamedTuple):
    code: Why
    film: int | None = None
    genre: int = 0  # one bit of a genre mask


def reasons(model: Model, history: History, films: Ids) -> list[Reason]:
    best_first = np.lexsort((history.rated, -history.half_stars.astype(np.int64)))
    is_liked = history.half_stars[best_first] >= max(LIKED, history.usual)
    liked = history.rated[best_first[is_liked]][:MOST_LIKED_FILMS]
    known, of_liked = model.about(films), model.facts.about(liked)
    alike = likeness(model, films, liked)
    links: dict[Why, Mask] = {
        Why.SERIES: same_group(known.facts.series, of_liked.series),
        Why.DIRECTOR: same_group(known.facts.directors, of_liked.directors),
        Why.SIMILAR: alike >= alike.max(axis=1, keepdims=True, initial=CLEARLY_ALIKE),
    }
    genres = _favourite_genres(model, history)
    outside = model.reference.raters[positions(model.reference.films, films)]
    is_widely_seen = np.maximum(known.facts.reach, outside) >= WIDELY_SEEN
    is_acclaimed = (known.baseline >= ACCLAIMED) & ~known.is_little_known

    def reason(row: int) -> Reason:
        theirs = history.opinions.half_stars[history.opinions.films == films[row]]
        if len(theirs) and 2 * (theirs >= LIKED).sum() >= len(theirs):
            return Reason(Why.FRIENDS)
        if films[row] in history.wanted:
            return Reason(Why.WATCHLIST)
        for code, linked in links.items():
            if linked[row].any():
                return Reason(code, film=int(liked[linked[row].argmax()]))
        if genre := next((genre for genre in genres if genre & known.facts.genres[row]), 0):
            return Reason(Why.GENRE, genre=genre)
        if is_acclaimed[row]:
            return Reason(Why.ACCLAIMED)
        return Reason(Why.WIDELY_SEEN if is_widely_seen[row] else Why.FORECAST)

    return [reason(row) for row in range(len(films))]


def _favourite_genres(model: Model, history: History) -> list[int]:
    """Those that the member has often liked and rates above their mean, by how far above."""
    given = history.half_stars.astype(np.float64)
    has = model.facts.about(history.rated).features()[:, :GENRES]
    above = (given - given.sum() / max(len(given), 1)) @ has / (has.sum(axis=0) + FOND_OF_GENRE)
    is_fond = ((given >= LIKED) @ has >= FOND_OF_GENRE) & (above > 0)
    return [1 << bit for bit in np.argsort(-above, kind="stable").tolist() if is_fond[bit]]
