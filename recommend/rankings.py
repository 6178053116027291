"""Films in order for a member: For you, what to ask a newcomer, and More like this.

Each takes the films that may be offered as a queryset, which holds the page's filters and leaves
out what the viewer may not see. Each returns film ids, the best first.
"""

from typing import Any

import numpy as np
from django.db.models import QuerySet, Value

from accounts.models import Member, Viewer
from common.prepared import id_list
from movies.models import Film, Mark, Rating, Viewing
from movies.models.films import BEST_KNOWN_FIRST
from recommend.columns import columns
from recommend.engine.arrays import Ids
from recommend.engine.forecast import similarity
from recommend.engine.forecast.friends import Opinions
from recommend.engine.forecast.groups import GroupRanking
from recommend.engine.forecast.history import History
from recommend.engine.forecast.questions import telling_films
from recommend.engine.forecast.ranking import SHORTLIST, Ranking
from recommend.engine.forecast.reasons import Reason, reasons
from recommend.forecasts import friends_ratings
from recommend.models import Dismissal, StoredModel
from recommend.stored_model import current_model, model_for
from social.visibility import prepared_for_viewer

# Most filters leave enough of the likeliest films, which saves reading the whole catalogue.
FIRST_LOOK = 900

# The kinds of row. A friend's rating has the viewer's trust instead, from 1 to 10.
_RATED, _SEEN, _WANTED, _DISMISSED, _STAMP = 0, -1, -2, -3, -4
Row = tuple[int, int, int, int]  # member, film, half stars, kind


class ForYou:
    """Reads all that the member has said, only me included, and their friends' ratings."""

    def __init__(self, member: Member) -> None:
        table = columns(_rows_for(member), 4)
        members, films, half_stars, kinds = table
        heard = kinds > 0
        opinions = Opinions(
            films[heard], half_stars[heard].astype(np.uint8), kinds[heard].astype(np.uint8)
        )
        history = history_of(table)._replace(
            dismissed=films[kinds == _DISMISSED], opinions=opinions
        )
        self.dismissed: set[int] = set(history.dismissed.tolist())  # "Not for me"
        self._friends = members[heard]
        self._ranking = Ranking(model_for(int(films[kinds == _STAMP].sum())), history)

    def picks(self, films: QuerySet[Film], count: int) -> list[int]:
        """Unseen and varied, and none forecast below the member's usual score."""
        picks: list[int] = self._ranking.picks(allowed(self._ranking, films), count).tolist()
        return picks

    def reasons(self, film_ids: list[int]) -> dict[int, Reason]:
        ranking, films = self._ranking, np.array(film_ids, np.int64)
        found = reasons(ranking.model, ranking.history, films, self._friends)
        return dict(zip(film_ids, found, strict=True))

    def telling_films(self, films: QuerySet[Film], count: int) -> list[int]:
        """Those that they have likely seen, and whose ratings would tell most about their taste."""
        among = allowed(self._ranking, films)
        telling: list[int] = telling_films(self._ranking, among, count).tolist()
        return telling


def similar_films(film_id: int, films: QuerySet[Film], count: int) -> list[int]:
    """The same for every viewer. There may be none."""
    similar: list[int] = _among(
        films, similarity.similar_films(current_model(), film_id, 3 * count)
    ).tolist()
    return similar[:count]


def allowed(ranking: Ranking | GroupRanking, films: QuerySet[Film]) -> Ids:
    """Enough of `films` to fill the ranking's shortlist. The model may know of films now gone."""
    found = _among(films, ranking.likeliest(ranking.candidates(), FIRST_LOOK))
    if len(found) >= SHORTLIST:
        return found
    return np.fromiter(films.order_by(*BEST_KNOWN_FIRST).values_list("pk", flat=True), np.int64)


def entry_rows(
    ratings: QuerySet[Rating], viewings: QuerySet[Viewing], marks: QuerySet[Mark]
) -> list[QuerySet[Any, Row]]:
    """The parts of one query, whose rows `history_of` reads."""
    wanted, seen = Mark.Kind.WATCHLIST, (Mark.Kind.SEEN, Mark.Kind.FAVOURITE)
    return [
        ratings.values_list("member", "film", "half_stars", Value(_RATED)),
        viewings.values_list("member", "film", Value(0), Value(_SEEN)),
        marks.filter(kind__in=seen).values_list("member", "film", Value(0), Value(_SEEN)),
        marks.filter(kind=wanted).values_list("member", "film", Value(0), Value(_WANTED)),
    ]


def history_of(table: Ids) -> History:
    _, films, half_stars, kinds = table
    rated = kinds == _RATED
    return History(
        films[rated],
        half_stars[rated].astype(np.uint8),
        films[kinds == _SEEN],
        films[kinds == _WANTED],
    )


def _among(films: QuerySet[Film], ids: Ids) -> Ids:
    rows = films.filter(pk__in=id_list(ids.tolist())).order_by().values_list("pk", flat=True)
    return ids[np.isin(ids, np.fromiter(rows, np.int64))]


@prepared_for_viewer
def _rows_for(viewer: Viewer) -> QuerySet[Any, Row]:
    own = {"member": viewer.pk}
    ratings, trust = friends_ratings(viewer)
    return StoredModel.objects.values_list(Value(0), "stamp", Value(0), Value(_STAMP)).union(
        *entry_rows(
            Rating.objects.filter(**own), Viewing.objects.filter(**own), Mark.objects.filter(**own)
        ),
        Dismissal.objects.filter(**own).values_list("member", "film", Value(0), Value(_DISMISSED)),
        ratings.values_list("member", "film", "half_stars", trust),
        all=True,
    )
