"""Run inside a site at rest: what must hold whatever its members have done."""

import time
from collections import Counter, defaultdict

from django.db import connection, transaction
from django.db.models import Exists, F, OuterRef, Q
from django_tasks_db.models import DBTaskResult

from accounts.models import Member
from clubs.models import Club, DateVote, Membership
from filmtrust.moderation.models import MergedFilm
from movies.catalogue.usage import update_visibility
from movies.models import Film, Import, ListItem, Mark, PrivateFilm, Rating, Review, Viewing
from movies.stars import HALF_STARS
from movies.tallies import tally_fields
from recommend.network import current_network
from social.changes import live_edges
from social.models import Block, Friendship


def check_storage() -> None:
    """These hold at any moment, so also after a kill and in a backup."""
    counted = Counter(Rating.objects.shared().values_list("film", "half_stars"))
    # A member who is being erased still has votes in the tallies.
    erasing = Rating.objects.filter(member__is_deleted=True).values("film")
    for film in Film.objects.exclude(pk__in=erasing):
        expected = tally_fields([counted[film.pk, half_stars] for half_stars in HALF_STARS])
        assert {name: getattr(film, name) for name in expected} == expected, f"Tally of {film.pk}"
    connection.check_constraints()
    if connection.vendor == "sqlite":
        assert connection.cursor().execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def wait_for_jobs(seconds: int = 900) -> None:
    deadline = time.monotonic() + seconds
    while (DBTaskResult.objects.ready() | DBTaskResult.objects.running()).exists():
        assert time.monotonic() < deadline, "Jobs are still running"
        time.sleep(0.5)


def check_everything() -> None:
    wait_for_jobs()
    check_storage()
    _check_network()
    _check_private_films()
    found = {name: list(rows[:3]) for name, rows in _impossible_rows().items() if rows.exists()}
    assert not found, found


def _impossible_rows() -> dict:
    member, friend = OuterRef("member"), OuterRef("friend")
    blocks = Block.objects.filter(
        Q(member=member, blocked=friend) | Q(member=friend, blocked=member)
    )
    switches = PrivateFilm.objects.filter(film=OuterRef("film"), scope=PrivateFilm.Scope.FILM)
    organisers = Membership.objects.filter(is_organiser=True).values("club")
    return {
        "A job failed": DBTaskResult.objects.failed(),
        "An import broke off": Import.objects.filter(
            Q(failed=True) | Q(state__in=[Import.State.IMPORTING, Import.State.UNDOING])
        ),
        "A deleted member is left": Member.objects.filter(is_deleted=True),
        "A merged film is left": Film.objects.filter(pk__in=MergedFilm.objects.values("former_id")),
        "A friendship crosses a block": Friendship.objects.filter(Exists(blocks)),
        "A review and its viewing differ": Review.objects.filter(viewing__isnull=False).exclude(
            viewing__film=F("film"), viewing__member=F("member")
        ),
        "A club has no organiser": Club.objects.filter(memberships__isnull=False).exclude(
            pk__in=organisers
        ),
        "A vote is for another night": DateVote.objects.exclude(option__night=F("guest__night")),
        "An only-me film is on a list": ListItem.objects.filter(
            Exists(switches.filter(member=OuterRef("film_list__member"))), only_me=False
        ),
        **{
            f"An only-me film has a shared {model.__name__}": model.objects.filter(
                Exists(switches.filter(member=member)), only_me=False
            )
            for model in (Rating, Viewing, Review, Mark)
        },
    }


def _check_network() -> None:
    """The snapshot and the log of changes lead to the friendships that are stored."""
    network, friends = current_network(), defaultdict(set)
    for member, friend, _ in live_edges():
        friends[member].add(friend)
    for member in range(1, Member.objects.latest("pk").pk + 1):
        assert set(network.friends_of(member).tolist()) == friends[member], f"Friends of {member}"


@transaction.atomic
def _check_private_films() -> None:
    added = Film.objects.filter(member_added=True).values_list("pk", "private")
    before = dict(added.all())
    update_visibility(before)
    wrong = before.items() - dict(added.all()).items()
    assert not wrong, f"Films that are wrongly private or public: {wrong}"
