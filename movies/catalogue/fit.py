"""How well films fit a query.

A fit is a cost, on the scale of the logarithm of fame: a film that fits worse by 2.3 must be ten
times as well known to come first. The costs were set on `benchmarks/search/tuning.csv`.
"""

import heapq
from collections.abc import Iterator

from rapidfuzz.distance import OSA

from movies.catalogue.index import FilmIndex
from movies.catalogue.wording import MINOR_WORDS, has_article, wordings
from movies.titles import title_words

WHOLE_TITLE = 0.0
_FIRST_OF_SERIES = 0.6
_PART_OF_TITLE = 1.3  # All of what comes before or after a colon.
_SOME_WORDS = 2.4
_START_OF_TITLE = 2.8
_UNFINISHED_WORD = 3.2
MISSPELT_TITLE = 2.7
_EACH_FURTHER_TYPO = 0.8
_MISSPELT_WORDS = 4.4

_BY_ANOTHER_NAME = 0.9  # The main title does not fit, but another title or the director does.
_ARTICLE_ADDED = 0.9  # "The Room" was typed, and the title is "Room".
_ARTICLE_DROPPED = 0.3
_UNTYPED_TITLE = 0.6  # Times the share of the main title that was not typed.

_MAX_WORDS = 12
_SHORTLIST = 120
_SHORTEST_MISSPELT_START = 5

Tier = tuple[float, set[int]]
Costs = dict[int, float]


def typos_allowed(word: str, shortest: int = 4) -> int:
    return 0 if len(word) < shortest or word.isdigit() else 1 if len(word) < 8 else 2


class Query:
    """Each way of reading it gives the costs of the films that it finds."""

    def __init__(self, index: FilmIndex, text: str) -> None:
        self._index = index
        self._has_article = has_article(text)
        self._wordings = [_Wording(index, each) for each in wordings(title_words(text))]

    def as_typed(self) -> Costs:
        return self._costs([tier for each in self._wordings for tier in each.as_typed()])

    def with_typos(self) -> Costs:
        return self._costs([tier for each in self._wordings for tier in each.with_typos()])

    def with_typo_in_unfinished_word(self) -> Costs:
        return self._costs(list(self._wordings[0].with_typo_in_unfinished_word()))

    def whole_titles(self) -> set[int]:
        return self._index.keys.films(each.key for each in self._wordings)

    def _costs(self, tiers: list[Tier]) -> Costs:
        costs: Costs = {}
        for cost, film_ids in sorted(tiers, key=lambda tier: tier[0]):
            for film_id in self._best_known(film_ids.difference(costs), _SHORTLIST - len(costs)):
                costs[film_id] = cost
                if cost != _FIRST_OF_SERIES:
                    costs[film_id] += self._main_title_cost(film_id, is_whole=cost == WHOLE_TITLE)
        return costs

    def _main_title_cost(self, film_id: int, *, is_whole: bool) -> float:
        article, titles = self._index.main_title(film_id)
        share = max(each.share_of(title) for each in self._wordings for title in titles)
        if not share or (is_whole and share < 1):
            return _BY_ANOTHER_NAME
        if share == 1 and article != self._has_article:
            return _ARTICLE_DROPPED if article else _ARTICLE_ADDED
        return _UNTYPED_TITLE * (1 - share)

    def _best_known(self, film_ids: set[int], room: int) -> list[int]:
        """Famous films always have a chance. The others only fill the room that is left."""
        if len(film_ids) <= room:
            return list(film_ids)
        fame = self._index.fame
        famous = sorted(sorted(film_ids & fame.keys()), key=fame.__getitem__, reverse=True)
        others = heapq.nsmallest(room - len(famous), film_ids.difference(famous))
        return famous[:_SHORTLIST] + others


class _Wording:
    def __init__(self, index: FilmIndex, typed: list[str]) -> None:
        self.index, self.typed = index, typed
        self.key = "".join(typed)
        self.words = ([word for word in typed if word not in MINOR_WORDS] or typed)[:_MAX_WORDS]
        self.spellings = [{word} for word in self.words]
        self.misspelt_keys: set[str] = set()

    def as_typed(self) -> Iterator[Tier]:
        index, (*before, last) = self.index, self.typed
        yield WHOLE_TITLE, index.keys.films([self.key])
        if before and len(last) == 4 and last.isdigit():  # A year, as in "solaris 1972".
            yield WHOLE_TITLE, index.keys.films(["".join(before)]) & index.words.films([last])
        if before and last == "1":  # The first of a series seldom has a number.
            yield _PART_OF_TITLE, index.keys.films(["".join(before)])
        series = index.series.films([self.key]) & index.series_years.keys()
        yield _FIRST_OF_SERIES, set(sorted(sorted(series), key=index.series_years.__getitem__)[:1])
        yield _PART_OF_TITLE, index.part_keys.films([self.key])
        # Hundreds of films are of the year 1984, and few are called so.
        yield _UNFINISHED_WORD if self.key.isdigit() else _SOME_WORDS, self._with_every_word()
        if len(self.key) > 1:  # A title that starts with one letter is found by its words.
            yield _START_OF_TITLE, index.keys.films(index.keys.starting_with(self.key))
        self.spellings[-1].update(index.words.starting_with(self.words[-1]))
        yield _UNFINISHED_WORD, self._with_every_word()

    def with_typos(self) -> Iterator[Tier]:
        index = self.index
        if typos := typos_allowed(self.key):
            for postings, cost in ((index.keys, WHOLE_TITLE), (index.part_keys, _PART_OF_TITLE)):
                for key in postings.near(self.key, typos):
                    self.misspelt_keys.add(key)
                    further = _EACH_FURTHER_TYPO * max(OSA.distance(key, self.key) - 1, 0)
                    yield cost + MISSPELT_TITLE + further, postings.films([key])
        shortest = 3 if len(self.words) > 1 else 4  # Among other words, even "teh" is plain enough.
        allowed = [typos_allowed(word, shortest) for word in self.words]
        for word, typos, spellings in zip(self.words, allowed, self.spellings, strict=True):
            if typos:
                spellings.update(index.words.near(word, typos), index.words.starting_with(word))
        if any(allowed):
            yield _MISSPELT_WORDS, self._with_every_word()

    def with_typo_in_unfinished_word(self) -> Iterator[Tier]:
        if typos_allowed(self.words[-1], _SHORTEST_MISSPELT_START):
            self.spellings[-1].update(self.index.words.starting_nearly_with(self.words[-1]))
            yield _MISSPELT_WORDS, self._with_every_word()

    def share_of(self, title: str) -> float:
        """About how much of the title was typed, or 0 if the query does not fit it."""
        key = title.replace(" ", "")
        if key in self.misspelt_keys or key == self.key:
            return 1
        words = title.split()
        if key.startswith(self.key) or not any(each.isdisjoint(words) for each in self.spellings):
            return min(len(self.key) / len(key), 0.99)
        return 0

    def _with_every_word(self) -> set[int]:
        # A word that may be a slip for a minor one, such as "teh", rules nothing out.
        needed = [each for each in self.spellings if "the" not in each] or self.spellings
        return set.intersection(*map(self.index.words.films, needed))
