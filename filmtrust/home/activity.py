"""What a member's friends have been doing, as cards.

Each review and each list is a card. So is a film that several friends saw on one day. The rest of
what one friend watched, or rated, on one day shares a card.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from django.db.models import Case, Exists, OuterRef, QuerySet, Subquery, When
from django.db.models.functions import Coalesce
from django.utils.timezone import localdate

from accounts.models import Member, Viewer
from filmtrust.home.stream import ENTRIES_PER_PAGE, Entry, Place, Verb, newest_entries
from movies.catalogue.search import films_in_order
from movies.models import Film, FilmList, Rating, Review, Viewing
from social.visibility import members_by_id, prepared_for_viewer

CARDS_PER_PAGE = 10
FILMS_PER_CARD = 6
PEOPLE_PER_CARD = 20


class Verdict(NamedTuple):
    member: Member
    film: Film
    half_stars: int | None


@dataclass
class Card:
    verb: Verb
    member: Member
    day: date
    count: int  # Of films, or of people when there is one film. Not all may be shown.
    verdicts: list[Verdict] = field(default_factory=list)
    review: Review | None = None
    film_list: FilmList | None = None

    @property
    def film(self) -> Film | None:
        """Its film, unless it has several."""
        films = {verdict.film for verdict in self.verdicts}
        return films.pop() if len(films) == 1 else None


class Activity(NamedTuple):
    cards: list[Card]
    older_than: Place | None  # Where the next page starts, if there is one.
    has_friends: bool


def friends_activity(viewer: Member, before: Place | None = None) -> Activity:
    entries = newest_entries(viewer, before)
    groups, older_than = _page_of(entries)
    has_friends = bool(entries) or viewer.friendships.exists()
    return Activity(_cards(viewer, groups), older_than, has_friends)


def _page_of(entries: list[Entry]) -> tuple[list[list[Entry]], Place | None]:
    """The entries of each card, and where the next page starts."""
    groups: dict[Hashable, list[Entry]] = {}
    keys, last = _card_keys(entries[:ENTRIES_PER_PAGE]), None
    for entry in entries[:ENTRIES_PER_PAGE]:
        if (key := keys.get(entry)) is not None:
            # A page cannot end between two entries at one place.
            if key not in groups and len(groups) >= CARDS_PER_PAGE and entry.place != last:
                return list(groups.values()), last
            groups.setdefault(key, []).append(entry)
        last = entry.place
    return list(groups.values()), last if len(entries) > ENTRIES_PER_PAGE else None


def _card_keys(entries: list[Entry]) -> dict[Entry, Hashable]:
    """Entries with one key share a card. What a review's card already tells has no key."""
    posted = {entry: localdate(entry.at) for entry in entries}
    screening = {entry: (entry.film_id, entry.watched_on or posted[entry]) for entry in entries}
    audiences = defaultdict(set)
    for entry in entries:
        if entry.verb == Verb.WATCHED:
            audiences[screening[entry]].add(entry.member_id)
    reviews = [entry for entry in entries if entry.verb == Verb.REVIEWED]
    reviewed_viewings = {review.viewing_id for review in reviews}
    reviewed_films = {(review.member_id, review.film_id, posted[review]) for review in reviews}

    def is_told_by_a_review(entry: Entry) -> bool:
        if entry.verb == Verb.WATCHED:
            return entry.pk in reviewed_viewings
        return (entry.member_id, entry.film_id, posted[entry]) in reviewed_films

    keys: dict[Entry, Hashable] = {}
    runs = {}
    for entry in entries:
        if entry.verb in (Verb.REVIEWED, Verb.LISTED):
            keys[entry] = (entry.verb, entry.pk)
        elif entry.verb == Verb.WATCHED and len(audiences[screening[entry]]) > 1:
            keys[entry] = screening[entry]
        elif not is_told_by_a_review(entry):
            runs[entry] = (entry.verb, entry.member_id, posted[entry])
    lengths = Counter(runs.values())
    return keys | {each: run if lengths[run] > 1 else screening[each] for each, run in runs.items()}


def _cards(viewer: Member, groups: list[list[Entry]]) -> list[Card]:
    """Passes over whatever has been deleted since the entries were read."""
    distinct = [_one_for_each_member_and_film(group) for group in groups]
    shown = [entry for group in distinct for entry in _shown(group)]
    members = members_by_id(viewer, {entry.member_id for entry in shown})
    film_ids = [entry.film_id for entry in shown if entry.verb != Verb.LISTED]
    films = {film.pk: film for film in films_in_order(film_ids)}
    lists = FilmList.objects.in_bulk({entry.pk for entry in shown if entry.verb == Verb.LISTED})
    review_ids = [entry.pk for entry in shown if entry.verb == Verb.REVIEWED]
    reviews = {each.pk: each for each in _reviews(viewer, review_ids)} if review_ids else {}
    cards = []
    for group in distinct:
        first = group[0]
        if first.member_id not in members:
            continue
        card = Card(first.verb, members[first.member_id], localdate(first.at), len(group))
        card.verdicts = [
            Verdict(members[entry.member_id], films[entry.film_id], entry.half_stars)
            for entry in _shown(group)
            if entry.member_id in members and entry.film_id in films
        ]
        if first.verb == Verb.LISTED:
            card.film_list = lists.get(first.pk)
        elif first.verb == Verb.REVIEWED:
            card.review = reviews.get(first.pk)
        elif card.film and (seen := [entry for entry in group if entry.verb == Verb.WATCHED]):
            card.verb, card.day = Verb.WATCHED, seen[0].watched_on or card.day
        if card.film_list or (card.verdicts and (card.review or card.verb != Verb.REVIEWED)):
            cards.append(card)
    return cards


def _one_for_each_member_and_film(group: list[Entry]) -> list[Entry]:
    """The newest, unless an older one has stars and it has none."""
    kept: dict[tuple[int, int], Entry] = {}
    for entry in group:
        newer = kept.setdefault((entry.member_id, entry.film_id), entry)
        if newer.half_stars is None:
            kept[entry.member_id, entry.film_id] = newer._replace(half_stars=entry.half_stars)
    return list(kept.values())


def _shown(group: list[Entry]) -> list[Entry]:
    is_one_film = len({entry.film_id for entry in group}) == 1
    return group[: PEOPLE_PER_CARD if is_one_film else FILMS_PER_CARD]


@prepared_for_viewer
def _reviews(viewer: Viewer, ids: list[int]) -> QuerySet[Review]:
    """Adds `half_stars`: its viewing's, or else the rating, unless a later viewing gave that."""
    same = {"member": OuterRef("member"), "film": OuterRef("film")}
    starred = Viewing.objects.visible_to(viewer).filter(half_stars__isnull=False)
    rewatched = Exists(starred.filter(**same, posted_at__gt=OuterRef("posted_at")))
    rating = Subquery(Rating.objects.visible_to(viewer).filter(**same).values("half_stars"))
    own_stars = starred.filter(pk=OuterRef("viewing")).values("half_stars")
    reviews = Review.objects.visible_to(viewer).filter(pk__in=ids)
    return reviews.annotate(half_stars=Coalesce(own_stars, Case(When(~rewatched, then=rating))))
