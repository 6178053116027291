import random
import re

import numpy as np
import pytest
from django.db import IntegrityError, connection

from accounts.models import Member
from filmtrust.database.datasets import load_dataset
from movies.models import Film, Rating
from movies.tallies import recount
from recommend.engine.dataset import read_dataset
from recommend.engine.synthetic import make_dataset
from tests import cast
from tests.recommend.engine import reference


def schema():
    with connection.cursor() as cursor:
        tables = connection.introspection.table_names()
        return {table: connection.introspection.get_constraints(cursor, table) for table in tables}


def test_tallies_are_right_and_indexes_are_back(db):
    before = schema()
    load_dataset(make_dataset(40))
    tallies = Film.objects.order_by("pk").values_list("histogram", "rating_count", "average")
    loaded = list(tallies.all())
    recount(Film.objects.values_list("pk", flat=True))
    assert list(tallies.all()) == loaded
    assert schema() == before


def test_a_failure_half_way_changes_nothing(transactional_db):
    starter, before = cast.film("Jaws"), schema()
    dataset = make_dataset(40)
    dataset.edges.trust[-1] = 11
    with pytest.raises(IntegrityError):
        load_dataset(dataset)
    assert list(Film.objects.all()) == [starter]
    assert not Member.objects.exists()
    assert schema() == before


@pytest.mark.parametrize("source", ["crawl", "synthetic"])
def test_film_pages_agree_with_the_reference(db, request, source):
    if source == "crawl":
        dataset = read_dataset(request.getfixturevalue("public_data") / "filmtrust")
    else:
        dataset = make_dataset(400)
    load_dataset(dataset)
    assert Rating.objects.count() == len(dataset.ratings.members)
    plain, ratings = reference.as_dicts(dataset.edges), dataset.ratings
    rng, seen = random.Random(1), set()
    for member in rng.sample(sorted(plain), 40):
        client = cast.signed_in(Member.objects.get(username=f"u{member}"))
        for film in (rng.choice(dataset.films), rng.choice(ratings.films)):
            rows = np.flatnonzero(ratings.films == film).tolist()
            given = {int(ratings.members[row]): int(ratings.half_stars[row]) for row in rows}
            page = client.get(f"/films/{film}/").text
            shown = re.search(r'data-recommended="([^"]*)"', page)
            half_stars = float(shown[1]) * 2 if shown else None
            assert half_stars == reference.recommended(plain, member, given)
            seen.add(half_stars)
    assert len(seen) >= 5
