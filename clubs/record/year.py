"""A club's year in review, from the scores that its members share. Figures are in stars."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean, pstdev
from typing import NamedTuple, TypeVar

from accounts.models import Member
from clubs.record.table import Row

PODIUM = 3
# One lucky film makes no best picker. These apply once somebody has that many.
ENOUGH_PICKS = 2
ENOUGH_FILMS = 3

K = TypeVar("K")


class Award(NamedTuple):
    member: Member
    stars: float
    films: int

    @property
    def margin(self) -> float:
        return abs(self.stars)


class Pair(NamedTuple):
    one: Member
    other: Member
    apart: float  # On average, over the films that both scored.
    films: int


@dataclass
class Year:
    films: int
    hours: int
    mean: float | None
    best: list[Row]
    divisive: list[Row]
    pickers: list[Award]  # What the others gave their picks, the best first.
    kindest: Award | None  # How far above the others they scored the same films.
    harshest: Award | None
    closest: Pair | None
    furthest: Pair | None
    matches: list[Pair]  # Each member, with whoever is closest to them.


def year_in_review(rows: Sequence[Row]) -> Year:
    scores = [_members_scores(row) for row in rows]
    shared = [
        Row(row.night, row.picker, dict(each.items()))
        for row, each in zip(rows, scores, strict=True)
    ]
    rated = [row for row in shared if len(row.scores) > 1]
    everything = [half_stars for each in scores for half_stars in each.values()]
    leanings = _awards(_leanings(scores), ENOUGH_FILMS)
    pairs = _pairs(scores)
    return Year(
        films=len(rows),
        hours=round(sum(row.night.film.runtime or 0 for row in rows if row.night.film) / 60),
        mean=fmean(everything) / 2 if everything else None,
        best=sorted(rated, key=lambda row: (-(row.mean or 0), -len(row.scores)))[:PODIUM],
        divisive=sorted(
            (row for row in rated if row.spread), key=lambda row: -pstdev(row.scores.values())
        )[:PODIUM],
        pickers=_awards(_scores_of_picks(shared), ENOUGH_PICKS),
        kindest=leanings[0] if leanings and leanings[0].stars > 0 else None,
        harshest=leanings[-1] if leanings and leanings[-1].stars < 0 else None,
        closest=pairs[0] if pairs else None,
        furthest=pairs[-1] if pairs and pairs[-1].apart > pairs[0].apart else None,
        matches=_matches(pairs),
    )


def _members_scores(row: Row) -> dict[Member, int]:
    """Nobody is called harsh for a column of the sheet that they have not accepted."""
    return {who: stars for who, stars in row.scores.items() if isinstance(who, Member)}


def _scores_of_picks(rows: Sequence[Row]) -> dict[Member, list[float]]:
    found = defaultdict(list)
    for row in rows:
        others = [stars for who, stars in row.scores.items() if who != row.picker]
        if isinstance(row.picker, Member) and others:
            found[row.picker].append(fmean(others))
    return found


def _leanings(scores: Sequence[dict[Member, int]]) -> dict[Member, list[float]]:
    """Against the others on each film, so that missing the bad nights makes nobody kind."""
    found = defaultdict(list)
    for night in scores:
        total, others = sum(night.values()), len(night) - 1
        for member, stars in night.items() if others else ():
            found[member].append(stars - (total - stars) / others)
    return found


def _awards(values: Mapping[Member, list[float]], enough: int) -> list[Award]:
    awards = [Award(member, *figures) for member, figures in _means(values, enough).items()]
    return sorted(awards, key=lambda award: (-award.stars, -award.films, award.member.username))


def _pairs(scores: Sequence[dict[Member, int]]) -> list[Pair]:
    """The closest first."""
    members = {member.username: member for night in scores for member in night}
    gaps: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
    for night in scores:
        by_name = sorted((member.username, stars) for member, stars in night.items())
        for (one, first), (other, second) in combinations(by_name, 2):
            gaps[one, other].append(abs(first - second))
    pairs = [
        Pair(members[one], members[other], *figures)
        for (one, other), figures in sorted(_means(gaps, ENOUGH_FILMS).items())
    ]
    return sorted(pairs, key=lambda pair: (pair.apart, -pair.films))


def _matches(pairs: Sequence[Pair]) -> list[Pair]:
    closest: dict[Member, Pair] = {}
    for pair in pairs:
        closest.setdefault(pair.one, pair)
        closest.setdefault(pair.other, pair._replace(one=pair.other, other=pair.one))
    return sorted(closest.values(), key=lambda pair: str(pair.one).casefold())


def _means(half_stars: Mapping[K, list[float]], enough: int) -> dict[K, tuple[float, int]]:
    """Each mean in stars, with its count. Rounding lets equal means tie."""
    needed = min(enough, max(map(len, half_stars.values()), default=0))
    return {
        key: (round(fmean(values) / 2, 9), len(values))
        for key, values in half_stars.items()
        if len(values) >= needed
    }
