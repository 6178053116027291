"""Why a film is put forward, from ratings that the member may see and never from trust values."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.template.defaultfilters import pluralize

from accounts.models import Member
from movies.genres import Genre
from movies.models import Film
from movies.stars import in_words
from recommend.for_you.picks import friends_ratings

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
    given = friends_ratings(member).filter(film__in=film_ids)
    for film_id, display_name, username, half_stars in given.values_list(
        "film", "member__display_name", "member__username", "half_stars"
    ):
        verdicts[film_id].append(Verdict(display_name or username, half_stars))
    for each in verdicts.values():
        each.sort(key=lambda verdict: (verdict.friend.casefold(), verdict))

    own = member.ratings.filter(half_stars__gte=LOVED).order_by("-posted_at", "-pk")
    fields = "film__title", "film__directors", "film__genre_mask", "half_stars"
    loved = [Loved(*row) for row in own.values_list(*fields)[:MOST_LOVED_FILMS]]
    genres = _favourite_genres(loved)
    return {
        pk: Suggestion(film, verdicts[pk], _reason(film, verdicts[pk], loved, genres))
        for pk, film in Film.objects.in_bulk(film_ids).items()
    }


def _reason(film: Film, verdicts: list[Verdict], loved: list[Loved], genres: list[Genre]) -> str:
    if fans := [verdict.friend for verdict in verdicts if verdict.half_stars >= LIKED]:
        return f"{_listed(fans)} liked it."
    for director in film.directors:
        if earlier := next((other for other in loved if director in other.directors), None):
            return f"You gave {director}’s {earlier.title} {in_words(earlier.half_stars)}."
    if film.average is None:
        return "It is on your watchlist, and nobody has rated it yet."
    liking = "Well liked" if film.average * 2 >= LIKED else "Rated"
    crowd = f"{liking} by {film.rating_count:,} member{pluralize(film.rating_count)}"
    genre = next((genre for genre in genres if genre & film.genre_mask), None)
    return f"{crowd}, and you enjoy {genre.label.lower()}." if genre else f"{crowd}."


def _favourite_genres(loved: Iterable[Loved]) -> list[Genre]:
    """Rarest first, since drama goes without saying."""
    masks = [film.genre_mask for film in loved]
    counts = {genre: sum(bool(mask & genre.value) for mask in masks) for genre in Genre}
    return sorted((g for g in Genre if counts[g] >= FOND_OF_GENRE), key=counts.__getitem__)


def _listed(names: list[str]) -> str:
    if len(names) > MOST_NAMES:
        names = [*names[: MOST_NAMES - 1], f"{len(names) - MOST_NAMES + 1} other friends"]
    return f"{', '.join(names[:-1])} and {names[-1]}" if names[1:] else names[0]
