"""The films that the least happy member of a group will like most.

The whole group sees the outcome, so only shared entries go in and no score comes out. Nor does
anyone's trust go in: a guest could vary their ratings and read their host's trust from the order.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Case, QuerySet, Value, When
from numpy.typing import NDArray

from accounts.models import Member
from movies.catalogue.search import films_in_order
from movies.models import Film, Mark, Rating, Viewing
from movies.models.films import BEST_KNOWN_FIRST
from recommend.columns import columns
from recommend.engine.arrays import Floats, Grades, Ids
from recommend.engine.forecast.model import Model
from recommend.engine.forecast.ranking import least_happy
from recommend.stored_model import current_model

PICKS = 12
# What being on everyone's watchlist adds, in half stars. Each member adds their share of it.
WATCHLIST_BONUS = 2.0
# Places kept for watchlist films, which may be too little known to score well.
WATCHLIST_PLACES = 3
# These fill the list on a site where few films have been rated.
BEST_KNOWN = 200
_TIE_BREAK = 1e-6

_RATED, _SEEN, _WANTED = range(3)


@dataclass(frozen=True)
class Pick:
    film: Film
    wanted_by: list[Member]
    seen_by: list[Member]


class _History(NamedTuple):
    rated: Ids
    half_stars: Grades
    seen: Ids
    wanted: Ids


def picks_for(members: Sequence[Member], *, allows_rewatches: bool) -> list[Pick]:
    """The best first."""
    model = current_model()
    table = columns(_shared_entries([member.pk for member in members]), 4)
    histories = [_history(*table[1:, table[0] == member.pk]) for member in members]
    by_fame = Film.objects.order_by(*BEST_KNOWN_FIRST).values_list("pk", flat=True)
    best_known = np.array(by_fame[:BEST_KNOWN], np.int64)
    seen = np.concatenate([history.seen for history in histories])
    wanted = np.concatenate([history.wanted for history in histories])
    films = _with_the_models_films(model, np.concatenate([best_known, seen, wanted]))

    wishes = np.bincount(films.searchsorted(wanted), minlength=len(films))
    ratings = [(history.rated, history.half_stars) for history in histories]
    scores = least_happy(model, ratings, films) + WATCHLIST_BONUS / len(members) * wishes
    scores[films.searchsorted(best_known)] += np.linspace(_TIE_BREAK, 0, len(best_known))
    if not allows_rewatches:
        scores[films.searchsorted(seen)] = -np.inf

    group = list(zip(members, histories, strict=True))
    return [
        Pick(
            film,
            wanted_by=[member for member, history in group if film.pk in history.wanted],
            seen_by=[member for member, history in group if film.pk in history.seen],
        )
        for film in films_in_order(films[_shortlist(scores, wishes > 0)].tolist())
    ]


def _with_the_models_films(model: Model, films: Ids) -> Ids:
    """Each once, ascending."""
    others = np.unique(films[model.rows(films) == len(model.films)])
    return np.insert(model.films, model.films.searchsorted(others), others)


def _shortlist(scores: Floats, is_wanted: NDArray[np.bool_]) -> list[int]:
    wanted = _best(np.where(is_wanted, scores, -np.inf), WATCHLIST_PLACES)
    chosen = list(dict.fromkeys([*wanted, *_best(scores, PICKS)]))[:PICKS]
    return sorted(chosen, key=lambda position: (-scores[position], position))


def _best(scores: Floats, count: int) -> list[int]:
    """The positions of the highest finite scores. Of equals, the first wins."""
    finite = np.flatnonzero(scores > -np.inf)
    if len(finite) > count:
        finite = finite[scores[finite] >= np.partition(scores[finite], -count)[-count]]
    best: list[int] = finite[np.argsort(-scores[finite], kind="stable")[:count]].tolist()
    return best


def _shared_entries(member_ids: list[int]) -> QuerySet[Any, tuple[int, int, int, int]]:
    """One query, however many are coming: member, film, half stars and kind."""
    ratings = Rating.objects.shared().filter(member__in=member_ids)
    viewings = Viewing.objects.shared().filter(member__in=member_ids)
    marks = Mark.objects.shared().filter(member__in=member_ids)
    mark_kind = Case(When(kind=Mark.Kind.WATCHLIST, then=_WANTED), default=_SEEN)
    return ratings.values_list("member", "film", "half_stars", Value(_RATED)).union(
        viewings.values_list("member", "film", Value(0), Value(_SEEN)),
        marks.exclude(kind=Mark.Kind.FAVOURITE).values_list("member", "film", Value(0), mark_kind),
        all=True,
    )


def _history(films: Ids, half_stars: Ids, kinds: Ids) -> _History:
    rated = kinds == _RATED
    return _History(
        films[rated],
        half_stars[rated].astype(np.uint8),
        seen=films[kinds != _WANTED],
        wanted=films[kinds == _WANTED],
    )
