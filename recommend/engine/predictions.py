"""The film page's three ratings, for pairs of a member and a film in a data set."""

from collections.abc import Iterator

import numpy as np

from recommend.engine.arrays import Ids
from recommend.engine.dataset import Dataset
from recommend.engine.forecast.batch import Forecaster, Groups
from recommend.engine.forecast.fitting import fit
from recommend.engine.graph import Network
from recommend.engine.recommended import RaterArrays, Recommendation, recommend


class Crowd:
    """A data set arranged by film, with its trust network."""

    def __init__(self, dataset: Dataset) -> None:
        ratings, edges, self.members = dataset.ratings, dataset.edges, dataset.members
        self.network = Network.from_edges(edges.numbered(self.members))
        by_film = np.lexsort((ratings.members, ratings.films))
        self.films = ratings.films[by_film]
        self.raters = self.members.searchsorted(ratings.members[by_film])
        self.half_stars = ratings.half_stars[by_film]

    def raters_of(self, film: int) -> RaterArrays:
        rows = slice(self.films.searchsorted(film), self.films.searchsorted(film, "right"))
        return RaterArrays(self.raters[rows], self.half_stars[rows])

    def recommend(self, member: int, film: int) -> Recommendation | None:
        source = int(self.members.searchsorted(member))
        if source == len(self.members) or self.members[source] != member:
            return None
        return recommend(self.network, source, self.raters_of(film))


def predictions_csv(dataset: Dataset, members: Ids, films: Ids) -> Iterator[str]:
    crowd, tables = Crowd(dataset), (dataset.ratings, dataset.edges)
    forecasts = Forecaster(fit(*tables), *tables).forecast(members, films)
    averages = {
        film: f"{given.mean() / 2:.6f}"
        for film, _ in Groups(films)
        if len(given := crowd.raters_of(film).half_stars)
    }
    yield "member,film,average,recommended,forecast,forecast_stars"
    columns = (members, films, forecasts.expected / 2, forecasts.half_stars / 2)
    for member, film, expected, shown in zip(*(column.tolist() for column in columns), strict=True):
        found = crowd.recommend(member, film)
        recommended = f"{found.half_stars() / 2:g}" if found else ""
        yield f"{member},{film},{averages.get(film, '')},{recommended},{expected:.6f},{shown:g}"
