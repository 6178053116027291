"""A small club that has one of everything, and every address that it answers to.

Alice owns most things. Bob is her friend. She has blocked Chuck. Quillon's profile is for members
only, Suzerain is suspended, and Ada administers the site.
"""

import itertools
from datetime import date

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from accounts.invitations import invite
from connect.models import ApiToken
from connect.tokens import create_token
from filmtrust.moderation.members import suspend_member
from filmtrust.moderation.models import Action, Report
from filmtrust.moderation.removals import remove_post
from filmtrust.moderation.reports import send_report
from movies.conversation import add_comment, like_review
from movies.diary import log_viewing
from movies.genres import Genre
from movies.lists import add_to_list, create_list
from movies.marks import set_mark
from movies.reviews import write_review
from notifications.choices import unsubscribe_token
from recommend.refitting import refit
from social.friendships import block, set_trust
from tests import cast
from tests.clubs.scene import ClubLife
from tests.connect.scene import connect_everything
from tests.movies.imports.samples import RATINGS, imported
from tests.site.api_calls import api_reads

SPOILER = "Rosebudwasasledge"
TRUST = {
    "alice": {"bob": 9, "quillon": 3, "suzerain": 5},
    "bob": {"alice": 7, "quillon": 4, "chuck": 8, "ada": 6},
    "quillon": {"bob": 2, "ada": 8, "alice": 5},
    "chuck": {"bob": 6, "quillon": 9},
    "ada": {"alice": 4, "chuck": 7},
    "suzerain": {"bob": 3},
}


class Scene:
    def __init__(self):
        self.members = {
            name: cast.member(
                name,
                display_name=name.title(),
                email=f"{name}@example.org",
                bio=f"All about {name}",
                is_public=name != "quillon",
                role="administrator" if name == "ada" else "member",
            )
            for name in TRUST
        }
        self.films = [
            cast.film(
                title, 1970 + rank, afi_rank=rank, directors=["A Director"], genre_mask=Genre.DRAMA
            )
            for rank, title in enumerate(["Jaws", "Alien", "Kes", "Ran", "Heat", "Ida"], 1)
        ]
        for name, friends in TRUST.items():
            for friend, trust in friends.items():
                set_trust(self[name], self[friend], trust)
        self.reviews, self.lists = {}, {}
        for number, member in enumerate(self.members.values()):
            self.live(member, number)
        self._converse()
        self._arrange()
        self._make_tokens()
        self.connections = connect_everything(self["alice"], self.films[5])
        block(self["alice"], self["chuck"])
        suspend_member(self["ada"], self["suzerain"])
        refit()

    def __getitem__(self, name):
        return self.members[name]

    def client(self, name, **options):
        client = cast.signed_in(self[name], **options) if name else Client(**options)
        if name:  # The API looks only at the token, and the pages only at the cookie.
            client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {self.tokens[name]}"
        client.member = self.members.get(name)
        return client

    def live(self, member, number):
        """Gives a member one entry of every kind, with their name in whatever has text."""
        name, (jaws, alien, kes, *others) = member.username, self.films
        details = {"half_stars": 1 + number * 3 % 8, "tags": [f"tag of {name}"]}
        log_viewing(member, jaws, watched_on=date(2020, 5, 1), text=f"So says {name}", **details)
        self.reviews[name] = member.reviews.get()
        cast.rate(member, others[number % 2], 4 - number % 7 / 2)
        set_mark(member, alien, "watchlist")
        set_mark(member, jaws, "favourite")
        self.lists[name] = create_list(member, f"List of {name}", f"Made by {name}")
        add_to_list(self.lists[name], kes, f"Noted by {name}")

    def _converse(self):
        self.spoiler = write_review(self["bob"], self.films[0], SPOILER, spoiler=True)
        for author in ("alice", "bob"):
            for name, member in self.members.items():
                add_comment(member, self.reviews[author].pk, f"Remark by {name}")
                if name != author:
                    like_review(member, self.reviews[author].pk)
        send_report(self["quillon"], self.spoiler, "Too much")

    def _arrange(self):
        alice = self["alice"]
        self.invitation = invite(alice)
        remove_post(self["ada"], add_comment(alice, self.reviews["bob"].pk, "Tosh"), "Be kind")
        self.club_life = ClubLife(self.members, self.films)
        self.night = self.club_life.night
        self.job = imported(alice, RATINGS + "2021-05-01,Tampopo,1985,https://boxd.it/a,4\n")

    def _make_tokens(self):
        self.tokens = {
            name: create_token(member, f"Script of {name}", can_write=True, reads_trust=True)
            for name, member in self.members.items()
        }
        ApiToken.objects.update(last_used_at=timezone.now())  # So that a first use writes nothing.

    def addresses(self, names=("alice",)):
        """Every pattern of the URLconf, filled in. A new kind of parameter is a KeyError."""
        alice, jaws = self["alice"], self.films[0]
        owners = [name for name in names if name in self.lists]
        values = {
            "name": names,
            "film_id": [jaws.pk],
            "duplicate_id": [self.films[2].pk],
            "kept_id": [jaws.pk],
            "junk_id": [self.films[2].pk],
            "extension": ["rdf", "ttl", "jsonld"],
            "review_id": [self.spoiler.pk, *(self.reviews[name].pk for name in owners)],
            "comment_id": [self[name].comments.earliest("pk").pk for name in owners],
            "viewing_id": [alice.viewings.earliest("pk").pk],
            "list_id": [self.lists[name].pk for name in owners],
            "item_id": [self.lists["alice"].items.earliest("pk").pk],
            "invitation_id": [self.invitation.pk],
            "report_id": [Report.objects.earliest("pk").pk],
            "action_id": [Action.objects.earliest("pk").pk],
            "import_id": [self.job.pk],
            "subject_id": [self.job.films.get().pk],
            "token_id": [ApiToken.objects.get(member=alice).pk],
            "pk": [1],
            **self.connections,
            "member_id": [alice.pk],
            "topic": ["digest"],
            "uidb36": [user_pk_to_url_str(alice)],
            "key": [default_token_generator.make_token(alice)],
        }
        found = []
        for name, parameters in url_patterns():
            filled = values | {"token": [self.invitation.token]} | self.club_life.values(name)
            if name == "unsubscribe":
                filled["token"] = [unsubscribe_token(alice)]
            choices = [filled[parameter] for parameter in parameters]
            found += [(name, reverse(name, args=args)) for args in itertools.product(*choices)]
        return [*found, *QUERIES, *self.club_life.queries(), *api_reads(self, names)]


QUERIES = [
    ("healthz", "/healthz"),
    ("films", "/films/?q=jaws"),
    ("films", "/films/?q=ida"),
    ("members", "/members/?q=i"),
    ("members", "/members/?q=c"),
    ("members", "/members/?q=s"),
    ("for-you", "/for-you/?watchlist=on"),
    ("member-diary", "/members/alice/diary/?year=2020"),
    ("member-stats", "/members/alice/stats/?year=2020"),
    ("member-friends", "/members/alice/friends/?show=listed-by"),
]


def url_patterns(patterns=None, inherited=()):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        parameters = (*inherited, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            yield from url_patterns(pattern.url_patterns, parameters)
        else:
            yield pattern.name, parameters
