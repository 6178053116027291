from datetime import date

import pytest
from django.db import connection

from accounts.models import Member
from filmtrust.export.archive import export_bytes
from filmtrust.moderation.merging import merge_films
from movies.diary import log_viewing
from movies.lists import add_to_list, create_list
from tests import cast
from tests.racing import elsewhere

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize("page", ["diary/", "lists/", "feed.atom", None])
def test_a_merge_between_two_reads_neither_waits_nor_shows(alice, jaws, page):
    copy, client = cast.film("Les Dents de la mer", 1976), cast.signed_in(alice)
    Member.objects.update(is_public=True)
    log_viewing(alice, copy, watched_on=date(2020, 1, 1), half_stars=6)
    add_to_list(create_list(alice, "Sharks"), copy)
    exported, waiting = export_bytes(alice), [lambda: merge_films(copy.pk, jaws.pk)]

    def merge_before_films_are_read(execute, sql, *arguments):
        if sql.startswith('SELECT "movies_film"') and waiting:
            elsewhere(waiting.pop())
        return execute(sql, *arguments)

    with connection.execute_wrapper(merge_before_films_are_read):
        if page:
            assert copy.title in client.get(f"/members/alice/{page}").text
        else:
            assert export_bytes(alice) == exported
    assert alice.ratings.get().film == jaws
