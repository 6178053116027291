"""What the pages would show the members of a data set: a film's three ratings, and For you."""

from collections.abc import Iterator

import numpy as np

from recommend.engine.arrays import MOST_FITTED_RATINGS, Ids, sampling_stride
from recommend.engine.dataset import Dataset
from recommend.engine.forecast.batch import Forecaster, Groups
from recommend.engine.forecast.fitting import fit
from recommend.engine.forecast.model import Model
from recommend.engine.forecast.refinement import in_batches, refined
from recommend.engine.forecast.shill_detection import vouched_members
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


def fit_dataset(dataset: Dataset, before: Model, most: int = MOST_FITTED_RATINGS) -> Forecaster:
    """As a site loaded from it would, where members are numbered from 1."""
    ratings, edges, members = dataset.ratings, dataset.edges, dataset.members
    stride = sampling_stride(len(ratings.members), most)
    sampled = members[stride - 1 :: stride]
    if stride == 1:
        model = fit(ratings, edges, before.facts, before.reference)
    else:
        is_sampled = np.isin(ratings.members, sampled)
        within = edges.take(np.isin(edges.members, sampled) & np.isin(edges.friends, sampled))
        model = fit(ratings.take(is_sampled), within, before.facts, before.reference)
        vouched = members[vouched_members(Network.from_edges(edges.numbered(members)))]
        others = in_batches(ratings, np.isin(ratings.members, vouched) & ~is_sampled)
        model = refined(model, dataset.films, others)
    return Forecaster(model, ratings, edges)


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
