import pytest
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from accounts.models import Member
from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.facts import Source
from movies.catalogue.writes import offer_facts
from movies.genres import Genre
from movies.models import Film
from movies.ratings import clear_ratings
from movies.tallies import recount
from recommend import refitting
from recommend.models import StoredModel
from recommend.refitting import refit, refit_if_stale, refit_task, site_tables
from recommend.stored_model import current_model
from social.friendships import set_trust
from tests import cast


def end_rest():
    StoredModel.objects.update(rests_until=timezone.now())


@pytest.fixture
def fitted(alice, bob, jaws):
    cast.rate(alice, jaws, 4)
    cast.rate(bob, jaws, 2)
    refit()
    end_rest()


def suspend(member, film):
    Member.objects.filter(pk=member.pk).update(is_active=False)
    recount([film.pk])


CHANGES = {
    "new rating": lambda alice, bob, jaws: cast.rate(alice, cast.film("Alien"), 3),
    "changed rating": lambda alice, bob, jaws: cast.rate(alice, jaws, 3.5),
    "cleared rating": lambda alice, bob, jaws: clear_ratings(alice, [jaws.pk]),
    "only me": lambda alice, bob, jaws: cast.rate(alice, jaws, 4, only_me=True),
    "suspension": lambda alice, bob, jaws: suspend(alice, jaws),
    "friendship": lambda alice, bob, jaws: set_trust(alice, bob, 7),
    "new film": lambda alice, bob, jaws: cast.film("Alien"),
    "damage": lambda alice, bob, jaws: StoredModel.objects.update(data=b"?"),
}


def test_does_nothing_while_nothing_changes(fitted):
    assert not refit_if_stale()


@pytest.mark.parametrize("change", CHANGES)
def test_queues_one_fit_after_a_change(fitted, alice, bob, jaws, change):
    CHANGES[change](alice, bob, jaws)
    assert refit_if_stale()
    assert not refit_if_stale()
    assert DBTaskResult.objects.count() == 1
    refit_task.call()
    end_rest()
    assert not refit_if_stale()


def test_rests_after_a_fit(fitted, alice, jaws):
    refit()
    cast.rate(alice, jaws, 1)
    assert not refit_if_stale()


def test_asks_again_for_a_fit_that_never_came(db):
    assert refit_if_stale()
    end_rest()
    assert refit_if_stale()


def test_learns_nothing_from_only_me_or_suspended_members(fitted, alice, bob, chuck, jaws):
    set_trust(alice, bob, 5)
    cast.rate(chuck, jaws, 1, only_me=True)
    suspend(bob, jaws)
    ratings, edges = site_tables()
    assert ratings.members.tolist() == [alice.pk]
    assert not len(edges.members)


def test_a_huge_site_is_fitted_on_every_so_manyth_member(jaws, monkeypatch):
    members = [cast.member(f"m{number}") for number in range(6)]
    for member in members:
        cast.rate(member, jaws, 3)
        for friend in set(members) - {member}:
            set_trust(member, friend, 5)
    ratings, edges = site_tables(stride=3)
    assert (
        sorted(ratings.members) == sorted(edges.members) == [m.pk for m in members if m.pk % 3 == 0]
    )
    cast.rate(cast.member("stranger", pk=members[0].pk * 3 + 100), jaws, 0.5)
    monkeypatch.setattr(refitting, "sampling_stride", lambda ratings: 3)
    refit()
    assert current_model().site.watching.people == 2
    assert current_model().site.raters.sum() == len(members)


def test_what_only_tmdb_says_stays_out_of_the_model(db):
    film = cast.film("Alien", 1979)
    offer_facts({film.pk: FilmDescription("Alien", genre_mask=Genre.HORROR)}, Source.TMDB)
    Film.objects.update(tmdb_fetched_at=timezone.now())
    refit()
    facts = current_model().facts
    assert Film.objects.get().genre_mask == Genre.HORROR
    assert (facts.years[0], facts.genres[0]) == (1979, 0)
