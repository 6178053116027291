"""Entries as release 1.0.0 left them, and what the upgrade makes of them."""

from importlib import import_module

from django.apps import apps

from movies.diary import log_viewing
from movies.lists import add_to_list, create_list, edit_item
from movies.marks import set_mark
from movies.models import Film, FilmList, ImportRow, ListItem, PrivateFilm, Rating, Review
from movies.privacy import set_only_me
from tests import cast
from tests.movies.imports.samples import LETTERBOXD, counts, imported, undone

MIGRATION = import_module("movies.migrations.0008_carry_over_only_me").Migration


def upgrade():
    PrivateFilm.objects.all().delete()
    for operation in MIGRATION.operations:
        operation.code(apps, None)


def test_a_film_that_was_called_only_me_is_hidden_whole_and_can_be_shared(alice, bob, jaws):
    alien = cast.film("Alien")
    for film in (jaws, alien):
        log_viewing(alice, film, half_stars=6, text="Teeth")
        add_to_list(create_list(alice, "Best"), film)
    set_mark(alice, jaws, "seen", only_me=True)
    set_mark(alice, alien, "favourite", only_me=True)
    upgrade()
    for model in (Rating, Review, ListItem):
        assert model.objects.visible_to(bob).get().film == alien
    assert Film.objects.get(rating_count=1) == alien
    set_only_me(alice, jaws, only_me=False)
    assert (Review.objects.visible_to(bob).count(), Film.objects.get(pk=jaws.pk).average) == (2, 3)


def test_undo_knows_what_earlier_imports_found_and_what_was_reordered(alice, jaws):
    first, second = imported(alice, LETTERBOXD), imported(alice, LETTERBOXD)
    edit_item(jaws.list_items.get(), number=1)
    FilmList.objects.update(edited_at=None)
    found = ImportRow.objects.filter(job=second)
    found.exclude(kind__in=["viewing", "review", "list"]).update(saved_id=None)
    before = counts()
    upgrade()
    undone(first)
    assert counts() == before
    assert FilmList.objects.get().edited_at


def test_an_imported_rating_with_no_date_is_known_as_such(alice, jaws):
    imported(alice, "Title,Year,Rating10\nJaws,1975,8\n")
    Rating.objects.update(has_date=True)
    upgrade()
    assert Rating.objects.get().given_at is None
