"""Why a film is put forward, from ratings that the member may see and never from trust values."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import get_language, gettext_lazy, ngettext

from accounts.models import Member
from common.languages import ENGLISH, listed, number
from movies.catalogue.search import films_in_order
from movies.genres import Genre
from movies.models import Film
from recommend.engine.forecast.reasons import Reason, Why
from recommend.engine.forecast.scale import LIKED
from recommend.rankings import ForYou
from social.visibility import members_by_id

MOST_NAMES = 3
SENTENCES = {
    Why.WATCHLIST: gettext_lazy("It is on your watchlist."),
    Why.SERIES: gettext_lazy("You liked %(film)s, from the same series."),
    Why.DIRECTOR: gettext_lazy("You liked %(film)s, by the same director."),
    Why.SIMILAR: gettext_lazy("It is like %(film)s, which you liked."),
    Why.GENRE: gettext_lazy("You tend to enjoy its genre: %(genre)s."),
    Why.ACCLAIMED: gettext_lazy("Most people who see it like it."),
    Why.WIDELY_SEEN: gettext_lazy("It is widely seen."),
    Why.FORECAST: gettext_lazy("Going by its forecast, it is worth a try."),
}


class Verdict(NamedTuple):
    friend: str
    half_stars: int


@dataclass
class Suggestion:
    film: Film
    verdicts: list[Verdict]  # by name
    reason: str


def explain(
    member: Member, for_you: ForYou, picks: Sequence[int], disputed: Sequence[int] = ()
) -> dict[int, Suggestion]:
    """A pick has verdicts only if they are its reason."""
    film_ids = [*picks, *disputed]
    reasons = for_you.reasons(film_ids)
    asked = [*disputed, *(pk for pk in picks if reasons[pk].code == Why.FRIENDS)]
    verdicts = _verdicts(member, for_you.friends_ratings(asked))
    liked = [reason.film for reason in reasons.values() if reason.film]
    films = {film.pk: film for film in films_in_order([*film_ids, *liked])}
    titles = {pk: film.local_title for pk, film in films.items()}
    return {
        pk: Suggestion(films[pk], verdicts[pk], _in_words(reasons[pk], verdicts[pk], titles))
        for pk in film_ids
        if pk in films
    }


def _verdicts(
    member: Member, ratings: list[tuple[int, int, int]]
) -> defaultdict[int, list[Verdict]]:
    friends = members_by_id(member, {friend_id for _, friend_id, _ in ratings})
    verdicts = defaultdict(list)
    for film_id, friend_id, half_stars in ratings:
        if friend_id in friends:
            verdicts[film_id].append(Verdict(str(friends[friend_id]), half_stars))
    for each in verdicts.values():
        each.sort(key=lambda verdict: (verdict.friend.casefold(), verdict))
    return verdicts


def _in_words(reason: Reason, verdicts: list[Verdict], titles: dict[int, str]) -> str:
    if reason.film and reason.film not in titles:  # It was merged away a moment ago.
        reason = Reason(Why.FORECAST)
    if reason.code == Why.FRIENDS:
        return _liked_by([each.friend for each in verdicts if each.half_stars >= LIKED])
    genre = str(Genre(reason.genre).label) if reason.genre else ""
    if get_language() == ENGLISH:  # Not in every language: German nouns keep their capitals.
        genre = genre.lower()
    return str(SENTENCES[reason.code]) % {"film": titles.get(reason.film or 0), "genre": genre}


def _liked_by(names: list[str]) -> str:
    sentence = ngettext("%(friends)s liked it.", "%(friends)s liked it.", len(names))
    if len(names) > MOST_NAMES:
        rest = len(names) - MOST_NAMES + 1
        others = ngettext("%(count)s other friend", "%(count)s other friends", rest)
        names = [*names[: MOST_NAMES - 1], others % {"count": number(rest)}]
    return sentence % {"friends": listed(names)}
