"""The watcher of locks, which every other test relies on, finds planted faults."""

import pytest
from django.db import connection, transaction

from clubs.locks import lock_club, lock_night
from clubs.membership import start_club
from clubs.models import Night
from clubs.nights.planning import plan_night
from common.limits import POSTS
from filmtrust.moderation.deletion import delete_account
from filmtrust.moderation.duplicates import delete_film
from filmtrust.moderation.reports import send_report
from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.member_films import add_film
from movies.locks import lock_films
from movies.models import Catalogue, Film
from tests import cast

pytestmark = pytest.mark.skipif(connection.vendor == "sqlite", reason="It has no row locks")


def test_planted_faults_are_found(lock_watcher, alice, bob, jaws):
    alien, club = cast.film("Alien"), start_club(alice, "Club")
    in_club = plan_night(alice, "One", club=club)
    alone = [plan_night(alice, title) for title in ("Two", "Three")]

    def faults_of(*steps):
        lock_watcher.faults.clear()
        transaction.atomic(lambda: [step() for step in steps])()
        found = {fault.partition(":")[0].removeprefix("Locked ") for fault in lock_watcher.faults}
        lock_watcher.faults.clear()
        return found

    def film(which):
        return lambda: lock_films([which.pk])

    def change(*nights):
        return lambda: Night.objects.filter(pk__in=[each.pk for each in nights]).update(note="")

    in_order = alice.lock, bob.lock, Catalogue.lock, film(alien), film(jaws)
    assert faults_of(*in_order, lambda: lock_night(in_club), alice.lock) == set()
    assert faults_of(bob.lock, alice.lock) == {"accounts_member after accounts_member"}
    assert faults_of(film(jaws), Catalogue.lock) == {"movies_catalogue after movies_film"}
    assert faults_of(film(jaws), film(alien)) == {"a second film without the catalogue"}
    assert faults_of(lambda: lock_club(club.pk), film(jaws)) == {"movies_film after clubs_club"}
    assert faults_of(lambda: POSTS.enforce(alice)) == {
        "a member's count of posts without the member"
    }
    assert faults_of(lambda: list(Film.objects.select_for_update().filter(pk=jaws.pk))) == {
        "a row so that foreign keys to it cannot be checked"
    }
    assert faults_of(lambda: alice.marks.create(film=jaws, kind="seen")) == {
        'no film for "movies_mark"'
    }
    assert faults_of(change(in_club)) == {"a night without its club"}
    assert faults_of(change(*alone)) == {"several rows of clubs_night in no set order"}


def test_two_members_who_report_each_other_cannot_deadlock(lock_watcher, alice, bob):
    send_report(alice, bob, "Rude")
    send_report(bob, alice, "Ruder")
    assert not lock_watcher.faults


def test_erasing_what_others_can_lock_cannot_deadlock(lock_watcher, alice, bob, chuck):
    alice.invited_by = bob
    alice.save()
    for title in ("One", "Two"):
        film = add_film(FilmDescription(title, year=1999), bob)
        cast.rate(bob, film, 3)
        cast.rate(chuck, film, 3)
        plan_night(bob, title, club=start_club(chuck, title, members=[bob]), picker=bob)
    delete_account(bob)
    assert not lock_watcher.faults


def test_deleting_a_film_waits_for_members_who_may_be_deleting_their_entries(
    lock_watcher, alice, admin
):
    film = add_film(FilmDescription("Junk", year=1999), alice)
    cast.rate(alice, film, 3)
    delete_film(film.pk, admin)
    assert ("accounts_member", alice.pk) in lock_watcher.held
