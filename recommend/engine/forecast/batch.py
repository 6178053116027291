"""Forecasts for many members at once, by the same steps as a page takes for one."""

from collections.abc import Iterator

import numpy as np

from recommend.engine.arrays import Edges, Ids, Ratings
from recommend.engine.forecast.friends import FRIENDS_HEARD, NO_OPINIONS, Opinions
from recommend.engine.forecast.history import History
from recommend.engine.forecast.model import Model
from recommend.engine.forecast.ranking import Ranking
from recommend.engine.forecast.taste import Forecasts, Taste, taste_of


class Groups:
    """Finds the rows of a table that have a given key."""

    def __init__(self, keys: Ids) -> None:
        self.order = np.argsort(keys, kind="stable")
        self.keys = keys[self.order]

    def __getitem__(self, key: int) -> Ids:
        return self.order[self.keys.searchsorted(key) : self.keys.searchsorted(key, "right")]

    def sizes(self, keys: Ids) -> Ids:
        return self.keys.searchsorted(keys, "right") - self.keys.searchsorted(keys)

    def __iter__(self) -> Iterator[tuple[int, Ids]]:
        return ((key, self[key]) for key in np.unique(self.keys).tolist())


class Forecaster:
    """A fitted model together with the ratings and friendships that members are folded in from."""

    def __init__(self, model: Model, ratings: Ratings, edges: Edges) -> None:
        self.model, self.ratings, self.edges = model, ratings, edges
        self.rated, self.listed = Groups(ratings.members), Groups(edges.members)

    def taste(self, member: int) -> Taste:
        own = self.rated[member]
        return taste_of(self.model, self.ratings.films[own], self.ratings.half_stars[own])

    def opinions(self, member: int) -> Opinions:
        links = self.listed[member]
        closest = np.lexsort((self.edges.friends[links], -self.edges.trust[links].astype(np.int64)))
        links = links[np.sort(closest[:FRIENDS_HEARD])]
        theirs = [self.rated[friend] for friend in self.edges.friends[links]]
        rows = np.concatenate([np.zeros(0, np.int64), *theirs])
        trust = self.edges.trust[links].repeat([len(each) for each in theirs])
        return Opinions(self.ratings.films[rows], self.ratings.half_stars[rows], trust)

    def ranking(self, member: int) -> Ranking:
        _, films, half_stars = self.ratings.take(self.rated[member])
        return Ranking(self.model, History(films, half_stars, opinions=self.opinions(member)))

    def forecast(self, members: Ids, films: Ids, *, hear_friends: bool = True) -> Forecasts:
        """A forecast for each pair of a member and a film."""
        table = Forecasts(np.empty(len(films)), *np.empty((4, len(films)), np.int64))
        for member, rows in Groups(members):
            asked, places = np.unique(films[rows], return_inverse=True)
            opinions = self.opinions(member) if hear_friends else NO_OPINIONS
            answers = self.taste(member).forecast(asked, opinions)
            for column, answer in zip(table, answers, strict=True):
                column[rows] = answer[places]
        return table
