"""Why a film is put forward, from ratings that the member may see and never from trust values."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.template.defaultfilters import pluralize

from accounts.models import Member, Viewer
from common.prepared import prepared
from movies.catalogue.search import films_in_order
from movies.genres import Genre
from movies.models import Film, Rating
from movies.models.entries import NEWEST_FIRST
from movies.stars import in_words
from recommend.for_you.picks import friends_ratings
from social.visibility import prepared_for_viewer

LIKED = 6  # half stars
LOVED = 7
MOST_NAMES = 3
MOST_LOVED_FILMS = 100
FOND_OF_GENRE = 3  # loved films


class Verdict(NamedTuple):
    friend: str
    half_stars: int


class Loved(NamedTuple):
    title: str
    directors: list[str]
    genre_mask: int
    half_stars: int


@dataclass
class Suggestion:
    film: Film
    verdicts: list[Verdict]  # by name
    reason: str


def explain(member: Member, film_ids: list[int]) -> dict[int, Suggestion]:
    verdicts = defaultdict(list)
    for film_id, display_name, username, half_stars in _friends_verdicts(member, film_ids):
        verdicts[film_id].append(Verdict(display_name or username, half_stars))
    for each in verdicts.values():
        each.sort(key=lambda verdict: (verdict.friend.casefold(), verdict))

    loved = [Loved(*row) for row in _loved(member.pk)]
    genres = _favourite_genres(loved)
    return {
        film.pk: Suggestion(
            film, verdicts[film.pk], _reason(film, verdicts[film.pk], loved, genres)
        )
        for film in films_in_order(film_ids)
    }


@prepared_for_viewer
def _friends_verdicts(member: Viewer, film_ids: list[int]) -> QuerySet[Rating, Any]:
    given = friends_ratings(member).filter(film__in=film_ids)
    return given.values_list("film", "member__display_name", "member__username", "half_stars")


@prepared
def _loved(member_id: int) -> QuerySet[Rating, Any]:
    loved = Rating.objects.filter(member=member_id, half_stars__gte=LOVED)
    fields = "film__title", "film__directors", "film__genre_mask", "half_stars"
    return loved.order_by(*NEWEST_FIRST).values_list(*fields)[:MOST_LOVED_FILMS]


def _reason(film: Film, verdicts: list[Verdict], loved: list[Loved], genres: list[Genre]) -> str:
    fans = [verdict.friend for verdict in verdicts if verdict.half_stars >= LIKED]
    if fans and 2 * len(fans) >= len(verdicts):
        return f"{_listed(fans)} liked it."
    for director in film.directors:
        if earlier := next((other for other in loved if director in other.directors), None):
            return f"You gave {director}’s {earlier.title} {in_words(earlier.half_stars)}."
    if film.average is None:
        return "It is on your watchlist, and nobody has rated it yet."
    rated = "Highly rated" if film.average * 2 >= LOVED else "Rated"
    crowd = f"{rated} by {film.rating_count:,} member{pluralize(film.rating_count)}"
    genre = next((genre for genre in genres if genre & film.genre_mask), None)
    return f"{crowd}, and you enjoy {genre.label.lower()}." if genre else f"{crowd}."


def _favourite_genres(loved: Iterable[Loved]) -> list[Genre]:
    """Rarest first, since drama goes without saying."""
    counts = Counter(genre for film in loved for genre in Genre(film.genre_mask))
    return sorted((g for g in Genre if counts[g] >= FOND_OF_GENRE), key=counts.__getitem__)


def _listed(names: list[str]) -> str:
    if len(names) > MOST_NAMES:
        names = [*names[: MOST_NAMES - 1], f"{len(names) - MOST_NAMES + 1} other friends"]
    return f"{', '.join(names[:-1])} and {names[-1]}" if names[1:] else names[0]
