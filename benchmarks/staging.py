"""Run inside a loaded site: adds what a data set cannot hold, and picks who asks for which page."""

import random
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from itertools import cycle, islice
from urllib.parse import urlencode

from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import Count, F
from django.db.models.functions import Abs
from django.utils import timezone

from accounts.administration import set_role
from accounts.models import Member
from clubs.membership import start_club
from clubs.models import Club, Night
from clubs.nights.answers import answer
from clubs.nights.planning import plan_night
from clubs.nights.scoring import score_night
from clubs.nights.times import Slot
from clubs.nights.voting import settle, vote
from connect.models import ApiToken
from connect.tokens import create_token
from movies.conversation import add_comment, like_review
from movies.diary import log_viewing
from movies.lists import add_to_list, create_list
from movies.marks import set_mark
from movies.models import Film, Rating, Review
from social.models import Friendship

Visit = tuple[str, ...]  # A session key, a path and, for a call to the API, a token.
Scene = dict[str, list[Visit]]

BACKEND = "allauth.account.auth_backends.AuthenticationBackend"
CLUB_MEMBERS, CLUB_NIGHTS = 12, 26
MAIN_PAGES = {"Home": "/", "For you": "/for-you/", "Members": "/members/"}
PLAIN_PAGES = [
    "/for-you/?genre=drama", "/films/", "/films/?genre=western&decade=1960", "/members/?q=u12",
    "/members/?q=nobody", "/network/", "/welcome/", "/welcome/friends/", "/nights/new/",
    "/invitations/", "/settings/", "/imports/", "/films/add/",
]  # fmt: skip
CLUB_PAGES = ["", "members/", "record/", "year/", "plan/"]
API_CALLS = ["for-you", "ratings", "diary", "nights", "friends", "films?q=night"]
MEMBER_PAGES = ["friends/", "films/", "reviews/", "stats/", "network/", "foaf.rdf"]
FURNISHED_PAGES = ["diary/", "watchlist/", "lists/", "feed.atom"]
FILM_PAGES = ["log/", "review/", "lists/", "film.rdf"]
ADMIN_PAGES = ["/admin/", "/admin/members/", "/admin/catalogue/"]


class Stage:
    """Each visit in a scene is by a different member, while the site has enough of them."""

    def __init__(self, seed: int, visits: int) -> None:
        self.draw, self.visits = random.Random(seed), visits
        self.member_ids = list(Member.objects.values_list("pk", flat=True))
        self.draw.shuffle(self.member_ids)
        self.rated = list(Film.objects.filter(rating_count__gt=0).values_list("pk", flat=True))

    @transaction.atomic
    def crawl(self) -> Scene:
        """Members who list nobody would skip the trust engine, so they are left out."""
        listers = set(Member.objects.filter(friendships__isnull=False).values_list("pk", flat=True))
        self.member_ids = [pk for pk in self.member_ids if pk in listers]
        return {"Film page": self.each(lambda _: self.rated_film())}

    @transaction.atomic
    def api(self) -> Scene:
        return {"Film": with_tokens(self.crawl()["Film page"])}

    @transaction.atomic
    def most_rated(self) -> Scene:
        top = Film.objects.latest("rating_count")
        return {f"Most rated film ({top.rating_count:,})": self.same(top.get_absolute_url())}

    @transaction.atomic
    def middling(self) -> Scene:
        films = Film.objects.order_by(Abs(F("rating_count") - 500), "pk")[:20]
        paths = cycle(film.get_absolute_url() for film in films)
        return {"Films with about 500 raters": self.each(lambda _: next(paths))}

    @transaction.atomic
    def typical(self) -> Scene:
        pages = {name: self.same(path) for name, path in MAIN_PAGES.items()}
        return pages | {"Profile": self.each(lambda _: self.member().get_absolute_url())}

    @transaction.atomic
    def extremes(self) -> Scene:
        pages = {}
        for model, what in ((Friendship, "friends"), (Rating, "ratings")):
            counts = model.objects.values_list("member").annotate(count=Count("pk"))
            pk, count = counts.order_by("-count")[0]
            member = Member.objects.get(pk=pk)
            for name, path in (MAIN_PAGES | {"Profile": member.get_absolute_url()}).items():
                pages[f"{name}, with {count:,} {what}"] = self.in_turn([member], path)
        return pages

    @transaction.atomic
    def typos(self) -> Scene:
        return {"Search, a typo": self.search(lambda title: title[:3] + title[4:100])}

    @transaction.atomic
    def clubs(self) -> Scene:
        members = [self.member() for _ in range(CLUB_MEMBERS)]
        club = start_club(members[0], "The Regulars", members=members)
        watched = [self.watched(club, members, weeks) for weeks in range(CLUB_NIGHTS, 0, -1)]
        paths = {f"/clubs/…/{tab}": club.get_absolute_url() + tab for tab in CLUB_PAGES} | {
            "A night with scores": watched[-1].get_absolute_url(),
            "A night with a vote": self.voted_on(club, members).get_absolute_url(),
            "Nights": "/nights/",
            "Home, in a club": "/",
            "Notifications": "/notifications/",
        }
        pages = {name: self.in_turn(members, path) for name, path in paths.items()}
        calls = with_tokens(self.in_turn(members, ""))
        for call in API_CALLS:
            pages[f"API: {call}"] = [(key, f"/api/v1/{call}", token) for key, _, token in calls]
        best_known = cycle(Film.objects.order_by("-rating_count")[: self.visits])
        return pages | {
            "API: a film": [
                (key, f"/api/v1/films/{next(best_known).pk}", token) for key, _, token in calls
            ],
            "More like this": self.each(lambda _: f"{next(best_known).get_absolute_url()}similar/"),
        }

    @transaction.atomic
    def films(self) -> Scene:
        reviewed = Review.objects.values_list("film").annotate(count=Count("pk"))
        thousand, count = min(reviewed, key=lambda row: abs(row[1] - 1000))
        fewest = Film.objects.filter(rating_count__gt=0).earliest("rating_count").rating_count
        lonely = list(Film.objects.filter(rating_count=fewest).values_list("pk", flat=True))
        return {
            f"Film with {count:,} reviews": self.same(f"/films/{thousand}/"),
            f"Least rated films ({fewest})": self.each(
                lambda _: f"/films/{self.draw.choice(lonely)}/"
            ),
        }

    @transaction.atomic
    def others(self) -> Scene:
        pages = {path: self.same(path) for path in PLAIN_PAGES}
        for tab in MEMBER_PAGES:
            pages[f"/members/…/{tab}"] = self.each(
                lambda own, tab=tab: own.get_absolute_url() + tab
            )
        furnished = self.each(self.furnish)
        for tab in FURNISHED_PAGES:
            pages[f"/members/…/{tab}"] = [(key, path + tab) for key, path in furnished]
        for tab in FILM_PAGES:
            pages[f"/films/…/{tab}"] = self.each(lambda _, tab=tab: self.rated_film() + tab)
        for path in ADMIN_PAGES:
            pages[path] = self.each(lambda own, path=path: self.as_administrator(own, path))
        return pages | {
            "Search, a title": self.search(lambda title: title[:100]),
            "Search, three letters": self.search(lambda title: title[:3]),
            "Movie night for six": self.each(self.night),
            "List of 24 films": self.each(self.film_list),
            "Review with comments": self.each(self.conversation),
        }

    @transaction.atomic
    def writers(self) -> Scene:
        return {"writers": self.each(lambda _: self.member().get_absolute_url())}

    def each(self, path_for: Callable[[Member], str]) -> list[Visit]:
        members = [self.member() for _ in range(self.visits)]
        return [(session_for(member), path_for(member)) for member in members]

    def same(self, path: str) -> list[Visit]:
        return self.each(lambda _: path)

    def in_turn(self, members: Sequence[Member], path: str) -> list[Visit]:
        return list(islice(cycle([(session_for(each), path) for each in members]), self.visits))

    def search(self, change: Callable[[str], str]) -> list[Visit]:
        titles = list(Film.objects.filter(year__isnull=False).values_list("title", flat=True))
        titles = titles or ["Film 7"]
        return self.each(lambda _: f"/films/?{urlencode({'q': change(self.draw.choice(titles))})}")

    def member(self) -> Member:
        self.member_ids.insert(0, self.member_ids.pop())
        return Member.objects.get(pk=self.member_ids[0])

    def rated_film(self) -> str:
        return f"/films/{self.draw.choice(self.rated)}/"

    def as_administrator(self, member: Member, path: str) -> str:
        set_role(member, Member.Role.ADMINISTRATOR)
        return path

    def some_films(self, count: int) -> list[Film]:
        return list(Film.objects.filter(pk__in=self.draw.sample(self.rated, count)))

    def furnish(self, member: Member) -> str:
        Member.objects.filter(pk=member.pk).update(is_public=True)  # Or there is no feed.
        for days, film in enumerate(self.some_films(24)):
            log_viewing(member, film, watched_on=date(2024, 1, 1) + timedelta(days), tags=["club"])
            set_mark(member, film, "watchlist")
        self.film_list(member)
        return member.get_absolute_url()

    def film_list(self, member: Member) -> str:
        film_list = create_list(member, f"List {self.draw.random()}")
        for film in self.some_films(24):
            add_to_list(film_list, film, "A *note*.")
        return film_list.get_absolute_url()

    def night(self, host: Member) -> str:
        night = plan_night(host, "Friday")
        for _ in range(5):
            answer(self.member(), night)
        return night.get_absolute_url()

    def watched(self, club: Club, members: list[Member], weeks_ago: int) -> Night:
        host, day = (
            members[weeks_ago % len(members)],
            timezone.localdate() - timedelta(7 * weeks_ago),
        )
        night = plan_night(host, "Friday", club=club, dates=[Slot(day)], has_happened=True)
        settle(host, night, *self.some_films(1))
        for member in members:
            score_night(member, night, self.draw.randint(1, 8))
        return night

    def voted_on(self, club: Club, members: list[Member]) -> Night:
        day, films = timezone.localdate() + timedelta(7), self.some_films(5)
        night = plan_night(members[0], "Friday", club=club, dates=[Slot(day)])
        for member in members:
            answer(member, night)
            vote(member, night, self.draw.choice(films))
        return night

    def conversation(self, reader: Member) -> str:
        review = Review.objects.filter(member__gt=self.member().pk // 2).order_by("member")[0]
        for member in (self.member() for _ in range(5)):
            if member.pk != review.member_id:
                like_review(member, review.pk)
            add_comment(member, review.pk, f"I agree with {reader}.")
        return review.get_absolute_url()


def with_tokens(visits: list[Visit]) -> list[Visit]:
    """Each session's member gets a token that is in use."""
    tokens = {}
    for key in {key for key, _ in visits}:
        member = Member.objects.get(pk=SessionStore(key)[SESSION_KEY])
        tokens[key] = create_token(member, "Benchmark", can_write=False)
    ApiToken.objects.update(last_used_at=timezone.now())
    return [(key, path, tokens[key]) for key, path in visits]


def session_for(member: Member) -> str:
    session = SessionStore()
    session[SESSION_KEY], session[BACKEND_SESSION_KEY] = str(member.pk), BACKEND
    session[HASH_SESSION_KEY] = member.get_session_auth_hash()
    session.create()
    return session.session_key
