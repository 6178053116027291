import shutil
from pathlib import Path

import numpy as np
import pytest
from django.core.exceptions import ValidationError

from accounts.models import Member
from movies.models import Film, Rating
from recommend.engine import movielens
from recommend.engine.forecast import reference
from recommend.forecasts import forecasts
from recommend.models import StoredReference
from recommend.rankings import ForYou, similar_films
from recommend.reference import Step, load_movielens, read_reference
from recommend.refitting import refit
from tests import cast
from tests.movielens import write_movielens


@pytest.fixture
def source(tmp_path):
    return write_movielens(tmp_path / "ml")


def zipped(folder):
    return Path(shutil.make_archive(folder, "zip", folder.parent, folder.name))


def invented(number):
    return Film.objects.get(title=f"Invented {number}")


def expected(member, number):
    film = invented(number)
    return forecasts(member, [film.pk])[film.pk].expected


def test_films_are_known_and_its_people_leave_no_trace(source, alice):
    steps = []
    stored = load_movielens(zipped(source), lambda step, done: steps.append(step))
    assert (stored.people, list(dict.fromkeys(steps))) == (40, list(Step))
    assert (Member.objects.count(), Rating.objects.count(), invented(3).average) == (1, 0, None)
    assert expected(alice, 20) < 1.5 < expected(alice, 3)

    for number, stars in {3: 4, 5: 4, 7: 4, 2: 1, 4: 1}.items():
        cast.rate(alice, invented(number), stars, only_me=True)
    assert expected(alice, 9) > expected(alice, 10) + 1.5
    odd = {invented(number).pk for number in range(3, 20, 2)} | {Film.objects.get(title="Jaws").pk}
    assert set(ForYou(alice).picks(Film.objects.all(), 5)) <= odd
    assert set(similar_films(invented(3).pk, Film.objects.all(), 5)) <= odd


def test_a_film_added_later_is_known_by_its_imdb_id(source, alice):
    load_movielens(source)
    invented(20).delete()
    cast.film("Invented 20", imdb_id="tt9900020")
    refit()
    assert expected(alice, 20) < 1.5


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text + "7,x,3.0,0\n", r"line \d+: expected userId,movieId,rating"),
        (lambda text: text + "7,3", r"line \d+: expected userId,movieId,rating"),
        (lambda text: text + "7,3,5.5,0\n", "a score must be 0.5 to 5"),
        (lambda text: text + "7,3,nan,0\n", "a score must be 0.5 to 5"),
        (lambda text: text + "-7,3,5,0\n", "an id must be from 0"),
        (lambda text: text.partition("\n")[2], "must start with userId"),
        (lambda text: text.partition("\n")[0], "has no ratings"),
        (lambda text: text * 2, "has over 1,000 ratings"),
    ],
)
def test_broken_ratings_change_nothing_and_say_why(db, source, damage, message, monkeypatch):
    monkeypatch.setattr(movielens, "MOST_RATINGS", 1000)
    ratings = source / "ratings.csv"
    heading, _, rest = damage(ratings.read_text()).partition("\n")
    ratings.write_text(heading + "\n" + rest.replace(movielens.HEADING + ",timestamp\n", ""))
    with pytest.raises(ValidationError, match=message):
        load_movielens(source)
    assert not Film.objects.exists()
    assert not StoredReference.objects.exists()


def test_a_damaged_zip_keeps_the_reference_that_there_was(db, source):
    load_movielens(source)
    before, archive = StoredReference.objects.get().learned_at, zipped(source)
    data = archive.read_bytes()
    at = data.index(b"ratings.csv") + 300
    for broken in (data[:at] + bytes(50) + data[at + 50 :], data[:-200]):
        archive.write_bytes(broken)
        with pytest.raises(ValidationError):
            load_movielens(archive)
    assert StoredReference.objects.get().learned_at == before


def test_a_damaged_reference_is_done_without(source, alice):
    load_movielens(source)
    StoredReference.objects.update(data=b"?")
    refit()
    assert expected(alice, 20) == expected(alice, 3)


def test_people_outside_the_sample_still_tell_of_films(source, monkeypatch):
    with (source / "ratings.csv").open("a") as file:
        file.writelines(f"{person},77,0.5,0\n" for person in range(2, 41, 2))
    monkeypatch.setattr(reference, "SAMPLED_RATINGS", 400)
    layer = read_reference(source, {})
    assert layer.watching.people == 20
    assert 77 not in layer.watching.films
    assert layer.vectors[np.searchsorted(layer.films, 77), 0] < 2.5
