"""Invents two years of a club's life. Like a data set, it is stored in bulk."""

import random
from collections import Counter, defaultdict
from datetime import UTC, datetime, time, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Model
from django.utils import timezone

from accounts.models import Member
from filmtrust.demo.circles import DIVISIVE_FILM, Circle, circles, fixture, username_for
from filmtrust.demo.nights import Meeting, past_dates, stage_club
from filmtrust.demo.occasions import stage_occasions
from movies.events import COMMENTED, LIKED
from movies.lists import add_to_list, create_list
from movies.models import Comment, Film, Like, Mark, Rating, Review, Tag, Viewing
from movies.tallies import recount
from notifications.kinds import EventKind
from notifications.models import Event
from recommend.refitting import refit
from social.changes import start_new_epoch
from social.events import LISTED
from social.models import Friendship

DAYS_OF_HISTORY = 700
SOON = timedelta(hours=5)


def populate() -> None:
    with transaction.atomic():
        club = _Club()
        for circle, members in club.circles:
            club.write(circle, members)
            for member in members:
                club.watch(circle, member, is_host=member == members[0])
                club.befriend(member, members)
        club.converse()
        regulars, meetings = club.meet()
        club.store()
        stage_occasions([members[0] for _, members in club.circles], club.films)
        stage_club(regulars, meetings, club.films)
    refit()


class _Club:
    def __init__(self) -> None:
        self.draw = random.Random(2006)
        self.now = timezone.now()
        self.films = {str(film): film for film in Film.objects.order_by("pk")}
        self.quality = {film: self.draw.gauss(2.8, 0.25) for film in self.films.values()}
        self.circles = [(circle, [*map(self.join, circle.members)]) for circle in circles()]
        self.everyone = [member for _, members in self.circles for member in members]
        self.talked_about = {title for circle, _ in self.circles for title, *_ in circle.reviews}
        self.ratings: defaultdict[Member, dict[Film, Rating]] = defaultdict(dict)
        self.rows: defaultdict[type[Model], list[Any]] = defaultdict(list)

    def keep(self, *rows: Model) -> None:
        for row in rows:
            self.rows[type(row)].append(row)

    def store(self) -> None:
        for ratings in self.ratings.values():
            self.keep(*ratings.values())
        # In the order that they were first kept, so each comes after those that it refers to.
        for model, rows in self.rows.items():
            model._default_manager.bulk_create(rows)
        recount([film.pk for film in self.films.values()])
        start_new_epoch()
        news: list[tuple[EventKind[Any], int, int, datetime]] = [
            (LIKED, like.pk, like.review.member_id, like.posted_at) for like in self.rows[Like]
        ]
        news += [
            (COMMENTED, c.pk, c.review.member_id, c.posted_at)
            for c in self.rows[Comment]
            if c.member != c.review.member
        ]
        news += [(LISTED, f.pk, f.friend_id, f.created_at) for f in self.rows[Friendship]]
        Event.objects.bulk_create(
            Event(
                kind=kind.name,
                subject_id=pk,
                recipient_id=to,
                created_at=at,
                is_read=at < self.now - timedelta(days=7),
            )
            for kind, pk, to, at in news
        )

    def join(self, person: list[str]) -> Member:
        name, bio = person
        member = Member(
            username=username_for(name),
            display_name=name,
            bio=f"{bio}\n\n*An invented member of the demo.*",
            is_public=self.draw.random() < 0.6,
            joined_at=self.days_ago(DAYS_OF_HISTORY + 200, DAYS_OF_HISTORY),
        )
        member.set_unusable_password()
        member.save()
        return member

    def write(self, circle: Circle, members: list[Member]) -> None:
        # The circle's host comes last in the turn, and so leaves the divisive film unseen.
        authors = members[1:] + members[:1]
        for turn, (title, stars, text, *spoiler) in enumerate(circle.reviews):
            member, film = authors[turn % len(authors)], self.films[title]
            at = self.days_ago(45)
            viewing = self.log(circle, member, film, round(2 * stars), at)
            entry = {"member": member, "film": film, "viewing": viewing, "posted_at": at}
            self.keep(Review(text=text, spoiler=bool(spoiler), **entry))
        for member, (title, description, items) in zip(members, circle.lists, strict=False):
            film_list = create_list(member, title, description)
            for film_title, note in items:
                add_to_list(film_list, self.films[film_title], note)
            member.filmlists.update(posted_at=self.days_ago(20))

    def watch(self, circle: Circle, member: Member, *, is_host: bool) -> None:
        reviewed = set(self.ratings[member])
        films = [film for film in self.by_interest(circle) if film not in reviewed]
        count = 130 if is_host else self.draw.randint(60, 140)
        verdicts = {film: self.verdict(circle, film) for film in films[:count]}
        divisive = self.films[DIVISIVE_FILM]
        if not is_host and divisive not in reviewed:
            verdicts[divisive] = round(2 * self.draw.choice(circle.clockwork_orange))
        ratings = [
            self.rate(member, film, half_stars, self.days_ago(DAYS_OF_HISTORY, 30))
            for film, half_stars in verdicts.items()
        ]

        for rating in self.draw.sample(ratings, 45 if is_host else 8):
            self.log(circle, member, rating.film, rating.half_stars, rating.posted_at)
        for _ in range(2):
            sitting = self.days_ago(30)
            for film in (films.pop(count) for _ in range(self.draw.randint(2, 4))):
                self.log(circle, member, film, self.verdict(circle, film), sitting)
        for film in sorted(verdicts, key=verdicts.__getitem__)[-4:]:
            self.keep(Mark(member=member, film=film, kind=Mark.Kind.FAVOURITE))
        for film in films[count : count + self.draw.randint(6, 12)]:
            self.keep(Mark(member=member, film=film, kind=Mark.Kind.WATCHLIST))

    def by_interest(self, circle: Circle) -> list[Film]:
        """People mostly see what they expect to like, and what everybody is talking about."""

        def interest(title: str) -> float:
            film = self.films[title]
            buzz = 0.9 * (title in self.talked_about) + 0.5 * bool(film.afi_rank)
            return 0.6 * circle.appeal(film) + buzz + self.draw.gauss(0, 0.7)

        titles = [title for title in self.films if title != DIVISIVE_FILM]
        return [self.films[title] for title in sorted(titles, key=interest, reverse=True)]

    def verdict(self, circle: Circle, film: Film) -> int:
        stars = self.quality[film] + 0.7 * circle.appeal(film) + self.draw.gauss(0, 0.35)
        return min(8, max(1, round(2 * stars)))

    def rate(self, member: Member, film: Film, half_stars: int, at: datetime) -> Rating:
        rating = Rating(member=member, film=film, half_stars=half_stars, posted_at=at)
        self.ratings[member][film] = rating
        return rating

    def log(
        self, circle: Circle, member: Member, film: Film, half_stars: int, at: datetime
    ) -> Viewing:
        self.rate(member, film, half_stars, at)
        viewing = Viewing(member=member, film=film, half_stars=half_stars, posted_at=at)
        viewing.watched_on, viewing.rewatch = at.date(), self.draw.random() < 0.2
        tags = self.draw.sample(circle.tags, self.draw.randint(0, 2))
        self.keep(viewing, *(Tag(viewing=viewing, name=name) for name in tags))
        return viewing

    def befriend(self, member: Member, circle: list[Member]) -> None:
        near = self.draw.sample([other for other in circle if other != member], 6)
        friends = {friend: self.draw.randint(7, 10) for friend in near}
        # Most people also have a friend whose taste they doubt. Hosts keep to their own circle.
        if member != circle[0] and self.draw.random() < 0.6:
            outsiders = [other for other in self.everyone if other not in circle]
            friends[self.draw.choice(outsiders)] = self.draw.randint(2, 5)
        for friend, trust in friends.items():
            since = self.days_ago(DAYS_OF_HISTORY)
            self.keep(
                Friendship(
                    member=member, friend=friend, trust=trust, passed_on=trust, created_at=since
                )
            )

    def converse(self) -> None:
        writing = fixture("writing")
        for review in self.rows[Review]:
            others = [member for member in self.everyone if member != review.member]
            readers = self.draw.sample(others, self.draw.randint(1, 6))
            remarks = [*zip(readers[1:3], self.draw.sample(writing["comments"], 2), strict=False)]
            if remarks and self.draw.random() < 0.4:
                remarks.append((review.member, self.draw.choice(writing["replies"])))
            response = {"review": review, "posted_at": min(self.now, review.posted_at + SOON)}
            self.keep(*(Like(member=reader, **response) for reader in readers))
            self.keep(*(Comment(member=member, text=text, **response) for member, text in remarks))

    def meet(self) -> tuple[list[Member], list[Meeting]]:
        """The circles' hosts and three friends take turns to pick a film that few have seen."""
        tastes = {members[0]: circle for circle, members in self.circles}
        tastes |= {members[1]: circle for circle, members in self.circles[:3]}
        regulars, meetings = list(tastes), []
        for turn, date in enumerate(past_dates()):
            picker = regulars[turn % len(regulars)]
            seen = Counter(film for member in regulars for film in self.ratings[member])
            film = min(self.by_interest(tastes[picker]), key=seen.__getitem__)
            present = [
                m for m in regulars if m in (regulars[0], picker) or self.draw.random() < 0.8
            ]
            at = datetime.combine(date, time(22), UTC)
            for member in present:
                self.log(tastes[member], member, film, self.verdict(tastes[member], film), at)
            meetings.append(Meeting(date, film, picker, present))
        return regulars, meetings

    def days_ago(self, most: int, least: int = 0) -> datetime:
        return self.now - timedelta(days=self.draw.uniform(least, most))
