"""A club of five on its first evening, with the starter catalogue and nothing else."""

from collections import Counter

import numpy as np
import pytest

from movies.catalogue.starter import starter_films
from movies.genres import Genre
from recommend.engine.arrays import Edges, Ratings
from recommend.engine.forecast.batch import Forecaster
from recommend.engine.forecast.fitting import fit
from recommend.engine.forecast.friends import Opinions
from recommend.engine.forecast.history import History
from recommend.engine.forecast.model import Model
from recommend.engine.forecast.questions import telling_films
from recommend.engine.forecast.ranking import Ranking
from recommend.engine.forecast.reasons import Reason, Why, reasons
from recommend.engine.forecast.similarity import similar_films
from recommend.film_facts import described_films

FILMS = dict(enumerate(starter_films()))
FACTS = described_films(FILMS).facts
ID = {film.title: pk for pk, film in reversed(FILMS.items())}
ANN, BEN, CAT, DAN, EVE = range(5)
HORROR = ["The Shining", "The Exorcist", "Halloween", "Scream"]
MORE_HORROR = ["The Thing", "Get Out", "Hereditary", "A Nightmare on Elm Street", "The Ring"]
OTHERS = {
    CAT: dict.fromkeys([*HORROR, *MORE_HORROR], 4),
    DAN: {"Jaws": 3, "Casablanca": 3.5, "Toy Story": 3, "Titanic": 2, "Get Out": 3.5},
    EVE: {"Fargo": 3.5, "The Thing": 3.5, "Toy Story": 3.5, "Heat": 2.5},
}


def ids(*titles):
    return np.array([ID[title] for title in titles])


def club(given, anns_trust):
    rows = [(m, ID[title], 2 * stars) for m in given for title, stars in given[m].items()]
    ratings = Ratings(*np.array(rows, np.int64).T)
    edges = Edges(*np.array([(ANN, *pair) for pair in anns_trust.items()]).T)
    return Forecaster(fit(ratings, edges, FACTS), ratings, edges)


def picks(ranking, count=10):
    return [FILMS[film] for film in ranking.picks(FACTS.films, count)]


def alone(stars=(), **others):
    stars = dict(stars)
    given = (2 * np.array([*stars.values()])).astype(np.uint8)
    return Ranking(Model(FACTS), History(ids(*stars).astype(np.int64), given, **others))


@pytest.mark.parametrize("also", [{}, {"Amélie": 4, "Casablanca": 3.5, "Up": 3.5, "Fargo": 3}])
def test_a_member_who_hates_horror_is_offered_none(also):
    ann = dict(zip(HORROR, (0.5, 1, 1.5, 1), strict=True)) | also
    site = club({ANN: ann, BEN: {"Heat": 3.5}, **OTHERS}, {BEN: 9, CAT: 1})
    offered = picks(site.ranking(ANN), 9)
    assert len(offered) == 9
    assert not [film.title for film in offered if film.genre_mask & Genre.HORROR]
    assert site.forecast(np.full(5, ANN), ids(*MORE_HORROR)).half_stars.max() <= 5


@pytest.mark.parametrize("loves", [("Paterson", "Moon"), ("Moon", "Paterson")])
def test_a_friend_trusted_9_outranks_one_trusted_1(loves):
    bens, cats = loves
    site = club(OTHERS | {BEN: {bens: 4}, CAT: {cats: 4}}, {BEN: 9, CAT: 1})
    titles = [film.title for film in picks(site.ranking(ANN), 100)]
    assert titles.index(bens) < min(20, [*titles, cats].index(cats))


@pytest.mark.parametrize("title", ["Twister", "The Godfather"])
@pytest.mark.parametrize(
    "own", [{}, {"Jaws": 4, "Fargo": 3.5, "Heat": 3, "Up": 3.5, "Titanic": 2.5}]
)
def test_a_film_whose_only_rating_is_a_trusted_friends_half_star(title, own):
    site = club({ANN: own, BEN: {title: 0.5, "Jaws": 3.5}, **OTHERS}, {BEN: 9})
    assert site.forecast(np.array([ANN]), ids(title)).half_stars[0] <= 5
    assert title not in [film.title for film in picks(site.ranking(ANN), 100)]


def test_a_member_with_no_ratings_gets_picks_and_wide_ranges():
    ranking = alone()
    films = np.sort(ranking.picks(FACTS.films, 24))
    forecasts = ranking.taste.forecast(films)
    assert len(films) == 24
    assert (forecasts.high - forecasts.low).min() >= 2


def test_films_that_nobody_rated_are_forecast_by_each_members_taste():
    cartoons = ["Toy Story", "Up", "Finding Nemo", "Shrek"]
    child = alone(dict.fromkeys(cartoons, 4) | dict.fromkeys(HORROR, 1))
    ghoul = alone(dict.fromkeys(cartoons, 1) | dict.fromkeys(HORROR, 4))
    for title, fan, other in (("Ratatouille", child, ghoul), ("The Thing", ghoul, child)):
        assert (
            fan.taste.forecast(ids(title)).expected > other.taste.forecast(ids(title)).expected + 2
        )


def test_nothing_is_forecast_below_the_members_usual_score():
    ranking = alone({"Jaws": 3.5, "Fargo": 3.5, "Heat": 3.5, "Titanic": 1, "Twister": 2})
    films = np.sort(ranking.picks(FACTS.films, 300))
    assert 10 < len(films) < 300
    assert ranking.taste.forecast(films).half_stars.min() == 7


def test_one_director_or_series_fills_no_list():
    loved = ["Iron Man", "The Avengers", "Guardians of the Galaxy", "Inception", "Interstellar"]
    offered = picks(alone(dict.fromkeys(loved, 4) | {"Casablanca": 2, "Amélie": 2}))
    assert max(Counter(film.series or film.directors for film in offered).values()) <= 2


@pytest.mark.parametrize(("kind", "sign"), [("seen", 1), ("wanted", 1), ("dismissed", -1)])
def test_diaries_watchlists_and_not_for_me_are_evidence(kind, sign):
    films, others = ids(*HORROR), ids(*MORE_HORROR)
    ranking = alone(**{kind: films})
    assert sign * (ranking.log_chances(others) - alone().log_chances(others)).mean() > 0.1
    assert np.isin(films, ranking.picks(FACTS.films, 100)).any() == (kind == "wanted")


def test_a_long_watchlist_leaves_room_for_discoveries():
    wanted = alone().picks(FACTS.films, 60)
    ranking = alone(wanted=wanted)
    is_wanted = np.isin(ranking.picks(FACTS.films, 40), wanted)
    assert max(is_wanted[start : start + 10].sum() for start in range(31)) == 3
    assert len(ranking.picks(np.sort(wanted), 24)) == 24  # The "On my watchlist" filter.


def test_each_reason_names_what_makes_it_true():
    stars = {"Toy Story": 4, "Jaws": 4, "Halloween": 4, "The Matrix": 1, "Top Gun": 1}
    ranking = alone(stars, wanted=ids("Heat"))
    films = ids("Toy Story 2", "Schindler's List", "A Nightmare on Elm Street", "Heat")
    assert reasons(ranking.model, ranking.history, films) == [
        Reason(Why.SERIES, film=ID["Toy Story"]),
        Reason(Why.DIRECTOR, film=ID["Jaws"]),
        Reason(Why.SIMILAR, film=ID["Halloween"]),
        Reason(Why.WATCHLIST),
    ]
    [disliked] = reasons(ranking.model, ranking.history, ids("The Matrix Reloaded"))
    assert disliked.film is None


def test_similar_films():
    similar = [FILMS[film] for film in similar_films(Model(FACTS), ID["Toy Story"], 8)]
    assert similar[0].series == FILMS[ID["Toy Story"]].series
    assert all(film.genre_mask & Genre.ANIMATION for film in similar)
    assert not len(similar_films(Model(FACTS), 10**6, 8))


def test_a_newcomer_is_asked_about_well_known_films_of_many_kinds():
    films = telling_films(alone({"Jaws": 3}), FACTS.films, 12)
    assert len(set(films) - {ID["Jaws"]}) == 12
    assert np.median(FACTS.about(films).reach) >= 60
    assert len(Genre(int(np.bitwise_or.reduce(FACTS.about(films).genres)))) >= 12


def test_a_newcomer_is_not_asked_about_a_friends_find_or_their_own_watchlist():
    praise = Opinions(ids("Paterson"), np.uint8([8]), np.uint8([9]))
    usual = telling_films(alone(), FACTS.films, 18)
    asked = telling_films(alone(wanted=usual[:1], opinions=praise), FACTS.films, 18)
    assert not {ID["Paterson"], usual[0]} & set(asked)
