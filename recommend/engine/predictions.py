"""What the pages would show the members of a data set: a film's three ratings, and For you."""

from collections.abc import Iterator

import numpy as np

from recommend.engine.arrays import Ids, sampling_stride
from recommend.engine.dataset import Dataset
from recommend.engine.forecast.batch import Forecaster, Groups
from recommend.engine.forecast.fitting import fit
from recommend.engine.forecast.model import Model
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


def fit_dataset(dataset: Dataset, before: Model) -> Forecaster:
    """As a site loaded from it would, where members are numbered from 1."""
    ratings, edges = dataset.ratings, dataset.edges
    sampled = dataset.members[(stride := sampling_stride(len(ratings.members))) - 1 :: stride]
    if stride > 1:
        within = np.isin(edges.members, sampled) & np.isin(edges.friends, sampled)
        ratings, edges = ratings.take(np.isin(ratings.members, sampled)), edges.take(within)
    model = fit(ratings, edges, before.facts, before.reference)
    return Forecaster(model, dataset.ratings, dataset.edges)


def picks_csv(dataset: Dataset, before: Model, count: int) -> Iterator[str]:
    forecaster = fit_dataset(dataset, before)
    yield "member,rank,film"
    for member in dataset.members.tolist():
        films = forecaster.ranking(member).picks(dataset.films, count).tolist()
        yield from (f"{member},{rank},{film}" for rank, film in enumerate(films, 1))


def predictions_csv(dataset: Dataset, before: Model, members: Ids, films: Ids) -> Iterator[str]:
    crowd, forecasts = Crowd(dataset), fit_dataset(dataset, before).forecast(members, films)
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
