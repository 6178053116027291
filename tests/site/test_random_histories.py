"""A seeded state machine. After each random step, nothing private shows and nothing else is lost.

The machine keeps its own record of what members asked to hide and what they rated by hand, and
holds the site to that.
"""

import random
from collections import Counter
from datetime import date

import pytest
from django.contrib.auth.models import AnonymousUser
from django.db.models import F

from filmtrust.moderation.merging import merge_films
from movies import diary, lists, marks, privacy, ratings, reviews
from movies.conversation import add_comment
from movies.models import Comment, Film, ListItem, Mark, PrivateFilm, Rating, Review, Viewing
from social.friendships import block, unblock
from social.models import Block
from social.visibility import forget_blocked_ids
from tests import cast
from tests.movies.imports.samples import DIARY, FILMS, RATINGS, REVIEWS, imported, undone

STEPS = 60
TITLES = ("Jaws", "Alien", "Tampopo")
NOT_IN_THE_CATALOGUE = "Zanzibar Wedding"
DAYS = (date(2005, 1, 1), date(2020, 1, 1), date(2024, 1, 1))
CONTENT = {
    Rating: "half_stars",
    Viewing: "watched_on",
    Review: "text",
    Mark: "kind",
    ListItem: "film_list",
}


def rows_of(model, viewer=None):
    rows = model.objects.visible_to(viewer) if viewer else model.objects.all()
    if model is ListItem:
        return rows.annotate(member=F("film_list__member"), imported=F("film_list__imported"))
    return rows


def stored():
    fields = ("pk", "member", "film", "imported", "only_me")
    return {
        (model, row.pk): row
        for model, content in CONTENT.items()
        for row in rows_of(model).annotate(said=F(content)).values_list(*fields, "said", named=True)
    }


class Machine:
    """Each step returns a test of which entries it was allowed to change."""

    def __init__(self, seed):
        self.draw = random.Random(seed)
        self.members = [cast.member(name, is_public=True) for name in ("alice", "bob")]
        self.lists = {member: lists.create_list(member, "Mine") for member in self.members}
        for title in TITLES:
            cast.film(title, 1980)
        self.hidden_films, self.hidden_posts, self.rated_by_hand = set(), set(), set()
        self.jobs, self.comments = [], 0

    def step(self):
        steps = [self.rate, self.clear, self.mark, self.log, self.review, self.add_to_list]
        steps += [self.switch, self.comment, self.block, self.merge, *[self.load, self.undo] * 2]
        self.member, self.other = self.members[:: self.draw.choice([1, 1, 1, -1])]
        self.film = self.draw.choice(Film.objects.visible_to(self.member).order_by("pk"))
        self.pair = (self.member.pk, self.film.pk)
        self.only_me, self.stars = self.draw.random() < 0.3, self.draw.randint(1, 8)
        before, step = stored(), self.draw.choice(steps)
        may_change = step()
        after = stored()
        for key, row in before.items():
            assert may_change(key[0], row) or after.get(key) == row, (step.__name__, key, row)
        assert Comment.objects.count() == self.comments, step.__name__
        self.check_privacy(after)
        self.check_ratings(after)

    def own(self, *models):
        return lambda model, row: model in models and (row.member, row.film) == self.pair

    def leaves_watchlist(self, row):
        return row.member == self.member.pk and row.said == "watchlist"

    def rate(self):
        ratings.rate_film(self.member, self.film, self.stars, only_me=self.only_me)
        self.rated_by_hand.add(self.pair)
        return self.own(Rating, ListItem)

    def clear(self):
        ratings.clear_ratings(self.member, [self.film.pk])
        self.rated_by_hand.discard(self.pair)
        return self.own(Rating)

    def mark(self):
        kind = self.draw.choice(Mark.Kind.values)
        if self.member.marks.filter(film=self.film, kind=kind):
            marks.remove_mark(self.member, self.film, kind)
        else:
            marks.set_mark(self.member, self.film, kind, only_me=self.only_me)
        return self.own(Mark, ListItem)

    def log(self):
        details = {"watched_on": self.draw.choice([*DAYS, None]), "half_stars": self.stars}
        viewing = diary.log_viewing(self.member, self.film, only_me=self.only_me, **details)
        self.rated_by_hand.add(self.pair)
        if self.only_me:
            self.hidden_posts.add((Viewing, viewing.pk))
        return self.own(Rating, Mark, ListItem)

    def review(self):
        text = f"Thought {self.draw.random()}"
        review = reviews.write_review(self.member, self.film, text, only_me=self.only_me)
        if self.only_me:
            self.hidden_posts.add((Review, review.pk))
        return self.own(ListItem)

    def add_to_list(self):
        if not self.lists[self.member].items.filter(film=self.film):
            lists.add_to_list(self.lists[self.member], self.film)
        return self.own()

    def switch(self):
        only_me = self.pair not in self.hidden_films
        before = {key: row.said for key, row in stored().items()}
        privacy.set_only_me(self.member, self.film, only_me=only_me)
        assert {key: row.said for key, row in stored().items()} == before
        self.hidden_films ^= {self.pair}
        return self.own(*CONTENT)

    def comment(self):
        if review := Review.objects.visible_to(self.other).order_by("pk").last():
            add_comment(self.other, review.pk, f"Remark {self.comments}")
            self.comments += 1
        return self.own()

    def block(self):
        if existing := Block.objects.first():
            unblock(existing.member, existing.blocked)
        elif not self.comments:
            block(self.member, self.other)
        for member in self.members:
            forget_blocked_ids(member)
        return self.own()

    def load(self):
        files = {"ratings.csv": RATINGS, "diary.csv": DIARY, "reviews.csv": REVIEWS}
        files["likes/films.csv"] = FILMS
        for title in self.draw.sample([*TITLES, NOT_IN_THE_CATALOGUE], 2):
            day, score = self.draw.choice(DAYS), self.draw.choice([2, 4])
            start = f"{day},{title},1980,"
            files["ratings.csv"] += f"{start},{score}\n"
            files["diary.csv"] += f"{start}{title}{day},{score},,,{day}\n"
            files["reviews.csv"] += f"{start}{title}{day},{score},,Seen in {day.year},,{day}\n"
            files["likes/films.csv"] += f"{start}\n"
        keep = self.draw.choice(["newer", "mine", "file"])
        self.jobs.append(imported(self.member, files, only_me=self.only_me, keep=keep))
        return lambda model, row: (
            self.leaves_watchlist(row) or (model is Rating and row.member == self.member.pk)
        )

    def undo(self):
        if not self.jobs:
            return self.own()
        job = undone(self.jobs.pop(self.draw.randrange(len(self.jobs))))
        return lambda model, row: row.member == job.member_id and row.imported

    def merge(self):
        """Of a copy that the member has used. It is the copy or the original that goes."""
        original = self.film
        if original.member_added:
            return self.own()
        self.film = copy = cast.film(f"Copy {self.draw.random()}")
        self.pair = (self.member.pk, copy.pk)
        for step in self.draw.sample([self.log, self.rate, self.mark, self.switch], 2):
            step()
        gone, kept = self.draw.sample([original.pk, copy.pk], 2)

        def moved(pairs):
            return {(member, kept if film == gone else film) for member, film in pairs}

        def said():
            rows = stored().items()
            both = [(key[0], row) for key, row in rows if row.film in (gone, kept)]
            return {(model, row.member, model is Rating or row.said) for model, row in both}

        before = said()
        merge_films(gone, kept)
        assert said() == before
        self.hidden_films, self.rated_by_hand = moved(self.hidden_films), moved(self.rated_by_hand)
        return lambda model, row: row.film == original.pk

    def check_privacy(self, entries):
        switches = set(PrivateFilm.objects.filter(scope="film").values_list("member", "film"))
        assert switches >= self.hidden_films
        is_blocked = Block.objects.exists()
        for viewer in (*self.members, AnonymousUser()):
            for model in CONTENT:
                for pk in rows_of(model, viewer).values_list("pk", flat=True):
                    row = entries[model, pk]
                    if row.member != viewer.pk:
                        assert (row.member, row.film) not in switches, (model, row)
                        assert (model, pk) not in self.hidden_posts, (model, row)
                        assert not (is_blocked and viewer.pk and model is not ListItem)
        for film in Film.objects.public().filter(member_added=True):
            uses = [row.only_me for row in entries.values() if row.film == film.pk]
            assert not uses or not all(uses)

    def check_ratings(self, entries):
        rated = [row for (model, _), row in entries.items() if model is Rating]
        assert {(row.member, row.film) for row in rated} >= self.rated_by_hand
        counted = Film.objects.filter(rating_count__gt=0).values_list("pk", "rating_count")
        assert dict(counted) == Counter(row.film for row in rated if not row.only_me)


@pytest.mark.parametrize("seed", range(3))
def test_nothing_private_shows_and_nothing_else_is_lost(db, seed):
    machine = Machine(seed)
    for _ in range(STEPS):
        machine.step()
