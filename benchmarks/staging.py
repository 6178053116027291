"""Run inside a loaded site: adds what a data set cannot hold, and picks who asks for which page."""

import random
from collections.abc import Callable
from datetime import date, timedelta
from urllib.parse import urlencode

from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from accounts.administration import set_role
from accounts.models import Member
from clubs.nights.answers import answer
from clubs.nights.planning import plan_night
from connect.models import ApiToken
from connect.tokens import create_token
from movies.conversation import add_comment, like_review
from movies.diary import log_viewing
from movies.lists import add_to_list, create_list
from movies.marks import set_mark
from movies.models import Film, Review

Visit = tuple[str, str]  # A session key and a path.

BACKEND = "allauth.account.auth_backends.AuthenticationBackend"
PLAIN_PAGES = [
    "/", "/for-you/", "/for-you/?genre=drama", "/films/", "/films/?genre=western&decade=1960",
    "/members/", "/members/?q=u12", "/network/", "/notifications/", "/welcome/", "/nights/new/",
    "/invitations/", "/settings/", "/imports/", "/welcome/friends/", "/nights/", "/films/add/",
    "/members/?q=nobody",
]  # fmt: skip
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
    def crawl(self) -> dict[str, list[Visit]]:
        """Members who list nobody would skip the trust engine, so they are left out."""
        listers = set(Member.objects.filter(friendships__isnull=False).values_list("pk", flat=True))
        self.member_ids = [pk for pk in self.member_ids if pk in listers]
        return {"Film page": self.each(lambda _: self.rated_film())}

    @transaction.atomic
    def api(self) -> dict[str, list[tuple[str, str, str]]]:
        """The crawl's visits, each with a token that is in use."""
        visits = []
        for session, path in self.crawl()["Film page"]:
            member = Member.objects.get(pk=SessionStore(session)[SESSION_KEY])
            visits.append((session, path, create_token(member, "Benchmark", can_write=False)))
        ApiToken.objects.update(last_used_at=timezone.now())
        return {"Film": visits}

    @transaction.atomic
    def films(self) -> dict[str, list[Visit]]:
        reviewed = Review.objects.values_list("film").annotate(count=Count("pk"))
        thousand, count = min(reviewed, key=lambda row: abs(row[1] - 1000))
        top = Film.objects.latest("rating_count")
        fewest = Film.objects.filter(rating_count__gt=0).earliest("rating_count").rating_count
        lonely = list(Film.objects.filter(rating_count=fewest).values_list("pk", flat=True))
        return {
            f"Film with {count:,} reviews": self.each(lambda _: f"/films/{thousand}/"),
            f"Most rated film ({top.rating_count:,})": self.each(lambda _: top.get_absolute_url()),
            f"Least rated films ({fewest})": self.each(
                lambda _: f"/films/{self.draw.choice(lonely)}/"
            ),
        }

    @transaction.atomic
    def others(self) -> dict[str, list[Visit]]:
        titles = list(Film.objects.filter(year__isnull=False).values_list("title", flat=True))

        def search(change: Callable[[str], str]) -> list[Visit]:
            query = [
                {"q": change(self.draw.choice(titles or ["Film 7"]))} for _ in range(self.visits)
            ]
            return self.each(lambda _: f"/films/?{urlencode(query.pop())}")

        pages = {path: self.each(lambda _, path=path: path) for path in PLAIN_PAGES}
        for tab in MEMBER_PAGES:
            pages[f"/members/…/{tab}"] = self.each(
                lambda own, tab=tab: own.get_absolute_url() + tab
            )
        for tab in FURNISHED_PAGES:
            pages[f"/members/…/{tab}"] = self.each(lambda own, tab=tab: self.furnish(own) + tab)
        for tab in FILM_PAGES:
            pages[f"/films/…/{tab}"] = self.each(lambda _, tab=tab: self.rated_film() + tab)
        for path in ADMIN_PAGES:
            pages[path] = self.each(lambda own, path=path: self.as_administrator(own, path))
        return pages | {
            "Profile": self.each(lambda _: self.member().get_absolute_url()),
            "Search, a title": search(lambda title: title[:100]),
            "Search, three letters": search(lambda title: title[:3]),
            "Search, a typo": search(lambda title: title[:3] + title[4:100]),
            "Movie night for six": self.each(self.night),
            "List of 24 films": self.each(self.film_list),
            "Review with comments": self.each(self.conversation),
        }

    @transaction.atomic
    def writers(self) -> dict[str, list[Visit]]:
        return {"writers": self.each(lambda _: self.member().get_absolute_url())}

    def each(self, path_for: Callable[[Member], str]) -> list[Visit]:
        members = [self.member() for _ in range(self.visits)]
        return [(session_for(member), path_for(member)) for member in members]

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

    def conversation(self, reader: Member) -> str:
        review = Review.objects.filter(member__gt=self.member().pk // 2).order_by("member")[0]
        for member in (self.member() for _ in range(5)):
            if member.pk != review.member_id:
                like_review(member, review.pk)
            add_comment(member, review.pk, f"I agree with {reader}.")
        return review.get_absolute_url()


def session_for(member: Member) -> str:
    session = SessionStore()
    session[SESSION_KEY], session[BACKEND_SESSION_KEY] = str(member.pk), BACKEND
    session[HASH_SESSION_KEY] = member.get_session_auth_hash()
    session.create()
    return session.session_key
