import csv
import shutil
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.models import Member
from movies.models import Film
from recommend.forecasts import forecasts
from recommend.rankings import ForYou
from tests.movielens import write_movielens


def run(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output, stderr=StringIO())
    return list(csv.DictReader(output.getvalue().splitlines()))


@pytest.fixture
def reference(tmp_path):
    return write_movielens(tmp_path / "ml")


@pytest.fixture
def club(tmp_path, reference):
    for name in ("movies.csv", "links.csv"):
        shutil.copy(reference / name, tmp_path)
    (tmp_path / "ratings.txt").write_text("5 3 4\n5 5 4\n5 2 1\n8 2 4\n8 4 3.5\n8 3 1\n")
    (tmp_path / "trust.txt").write_text("9 5 9\n")
    (tmp_path / "pairs").write_text("5 7\n5 20\n")
    return tmp_path


def test_every_member_gets_picks_with_no_database(club):
    rows = run("picks", club, "--count", "2")
    assert [(row["member"], row["rank"]) for row in rows] == [(m, r) for m in "589" for r in "12"]
    assert rows[4]["film"] == "1"  # Jaws, which nobody here has rated, is a starter film.


@pytest.mark.parametrize("count", ["0", "1001"])
def test_a_count_out_of_range(club, count):
    with pytest.raises(CommandError, match="--count is from 1"):
        run("picks", club, "--count", count)


def test_a_reference_needs_ratings(club):
    (club / "ml" / "ratings.csv").unlink()
    with pytest.raises(CommandError, match=r"There is no ratings\.csv"):
        run("picks", club, "--reference", club / "ml")


@pytest.mark.parametrize("with_reference", [False, True])
def test_the_commands_agree_with_the_site(transactional_db, club, reference, with_reference):
    options = ["--reference", reference] if with_reference else []
    run("load_dataset", club)
    if with_reference:
        run("load_catalogue", reference)
    assert Film.objects.get(pk=1).directors == ["Steven Spielberg"]
    member = Member.objects.get(username="u5")
    printed = [int(row["film"]) for row in run("picks", club, *options) if row["member"] == "5"]
    assert printed == ForYou(member).picks(Film.objects.all(), 10)
    assert not with_reference or all(film % 2 for film in printed)
    for row in run("predict", club, club / "pairs", *options):
        [shown] = forecasts(member, [int(row["film"])]).values()
        assert shown.expected == pytest.approx(float(row["forecast"]), abs=1e-6)
