"""Films in order for a member: For you, what to ask a newcomer, and More like this.

Each takes the films that may be offered as a queryset, which holds the page's filters and leaves
out what the viewer may not see. Each returns film ids, the best first.
"""

from collections.abc import Iterable

import numpy as np
from django.db.models import QuerySet

from accounts.models import Member
from common.prepared import id_list
from movies.models import Film
from movies.models.films import BEST_KNOWN_FIRST
from recommend.engine.arrays import NO_IDS, Ids
from recommend.engine.forecast import similarity
from recommend.engine.forecast.groups import KeptRanking
from recommend.engine.forecast.questions import telling_films
from recommend.engine.forecast.ranking import SHORTLIST, Ranking
from recommend.engine.forecast.reasons import Reason, reasons
from recommend.forecasts import Forecast, forecasts_from
from recommend.histories import own_history
from recommend.stored_model import current_model

MOST_PICKS = 96
# Most filters leave enough of the likeliest films, which saves reading the whole catalogue.
FIRST_LOOK, DEEPEST_LOOK = SHORTLIST + 30, 4 * SHORTLIST
BEST_KNOWN_READ = 5_000


class ForYou:
    """Reads all that the member has said, only me included, and their friends' ratings."""

    def __init__(self, member: Member) -> None:
        model, self.history, self._friends = own_history(member)
        self._ranking = Ranking(model, self.history)

    def picks(self, films: QuerySet[Film], count: int) -> list[int]:
        """Unseen and varied, and none forecast below the member's usual score."""
        picks: list[int] = self._ranking.picks(allowed(self._ranking, films), count).tolist()
        return picks

    def forecasts(self, film_ids: Iterable[int]) -> dict[int, Forecast]:
        """As `recommend.forecasts` gives them, without reading the same ratings again."""
        return forecasts_from(self._ranking.taste, self.history.opinions, sorted(film_ids))

    def reasons(self, film_ids: list[int]) -> dict[int, Reason]:
        found = reasons(self._ranking.model, self.history, np.array(film_ids, np.int64))
        return dict(zip(film_ids, found, strict=True))

    def friends_ratings(self, film_ids: list[int]) -> list[tuple[int, int, int]]:
        """Each is a film's id, a friend's id and their half stars."""
        heard = self.history.opinions
        asked = np.isin(heard.films, film_ids)
        found = (each[asked].tolist() for each in (heard.films, self._friends, heard.half_stars))
        return list(zip(*found, strict=True))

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


def allowed(ranking: Ranking | KeptRanking, films: QuerySet[Film]) -> Ids:
    """Enough of `films` to fill the ranking's shortlist. The model may know of films now gone."""
    likeliest = ranking.likeliest(ranking.candidates(), DEEPEST_LOOK)
    found, looked, needed = NO_IDS, 0, FIRST_LOOK
    while len(found) < SHORTLIST and needed <= len(likeliest):
        found, looked = np.append(found, _among(films, likeliest[looked:needed])), needed
        needed = looked * FIRST_LOOK // (len(found) + 1)  # If the same share passes further down.
    if len(found) >= SHORTLIST:
        return found
    ids = films.order_by(*BEST_KNOWN_FIRST).values_list("pk", flat=True)
    best_known = np.fromiter(ids[:BEST_KNOWN_READ], np.int64)
    if len(best_known) < BEST_KNOWN_READ:
        return best_known
    # Further down, a film can reach the shortlist only if something speaks for it.
    return np.append(best_known, _among(films, np.setdiff1d(ranking.candidates(), best_known)))


def _among(films: QuerySet[Film], ids: Ids) -> Ids:
    rows = films.filter(pk__in=id_list(ids.tolist())).order_by().values_list("pk", flat=True)
    return ids[np.isin(ids, np.fromiter(rows, np.int64))]
