from datetime import timedelta

from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from movies.catalogue.descriptions import FilmDescription as Row
from movies.catalogue.loading import load_films
from movies.catalogue.member_films import add_film
from movies.catalogue.usage import tend_members_films
from movies.models import Film
from movies.privacy import share_everything
from tests import cast
from tests.movies.imports.samples import imported, undone


def seen_by(*viewers):
    return [Film.objects.visible_to(viewer).exists() for viewer in viewers]


def test_a_members_film_is_as_private_as_its_uses(alice, bob):
    film = add_film(Row("Harbour", 2015), alice)
    assert seen_by(alice, bob) == [True, True]
    cast.rate(alice, film, 3, only_me=True)
    assert seen_by(alice, bob, AnonymousUser()) == [True, False, False]
    share_everything(alice, film)
    assert seen_by(alice, bob, AnonymousUser()) == [True, True, True]


def test_a_catalogue_makes_a_private_film_its_own(alice, bob):
    cast.rate(alice, add_film(Row("Harbour", 2015), alice), 3, only_me=True)
    list(load_films([Row("Harbour", 2015, imdb_id="1")]))
    tend_members_films()
    assert seen_by(bob) == [True]


def test_a_members_film_goes_when_nothing_has_used_it_for_a_day(alice, jaws):
    used, _ = (add_film(Row(title, 2015), alice) for title in ("Harbour", "Junk"))
    cast.rate(alice, used, 3, only_me=True)
    Film.objects.update(added_at=timezone.now() - timedelta(days=2))
    fresh = add_film(Row("Parcel", 2015), alice)
    tend_members_films()
    assert set(Film.objects.all()) == {jaws, used, fresh}


def test_anothers_private_entry_changes_nothing_for_whoever_added_the_film(alice, bob):
    kept, unused = (add_film(Row(title), alice) for title in ("Harbour Lights", "Control"))
    cast.rate(bob, kept, 3, only_me=True)
    tend_members_films()
    assert set(Film.objects.visible_to(alice)) == {kept, unused}
    Film.objects.update(added_at=timezone.now() - timedelta(days=2))
    tend_members_films()
    assert [list(Film.objects.visible_to(each)) for each in (alice, bob)] == [[], [kept]]


def test_undo_takes_a_private_film_away_though_another_still_has_it(alice, bob):
    text = "Title,Year,Rating10\nPlover Tape,2011,8\n"
    mine, _ = (imported(member, text, only_me=True) for member in (alice, bob))
    undone(mine)
    assert [Film.objects.visible_to(each).count() for each in (alice, bob)] == [0, 1]
