"""The films that a group would watch, and that its least happy member will like most.

The whole group sees the outcome, so only shared entries go in and no score comes out. Nor does
anyone's trust go in: a guest could vary their ratings and read their host's trust from the order.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from accounts.models import Member
from movies.catalogue.search import films_in_order
from movies.models import Film
from recommend.engine.forecast.groups import FIRST_PAGE, group_ranking
from recommend.histories import shared_histories
from recommend.rankings import allowed
from recommend.stored_model import current_model


@dataclass(frozen=True)
class Pick:
    film: Film
    wanted_by: list[Member]
    seen_by: list[Member]


def picks_for(
    members: Sequence[Member], films: QuerySet[Film], *, most_seen: int = 0, count: int = FIRST_PAGE
) -> list[Pick]:
    """The best of `films` first: those that at most `most_seen` have seen, and none rated low."""
    if not members:
        return []
    histories = shared_histories(members)
    ranking = group_ranking(current_model(), histories, most_seen)
    group = [
        (member, each.wanted, each.settled) for member, each in zip(members, histories, strict=True)
    ]
    return [
        Pick(
            film,
            wanted_by=[member for member, wanted, _ in group if film.pk in wanted],
            seen_by=[member for member, _, seen in group if film.pk in seen],
        )
        for film in films_in_order(ranking.picks(allowed(ranking, films), count).tolist())
    ]
