import csv
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.models import Member
from recommend.engine.arrays import Edges
from recommend.engine.dataset import Dataset, write_dataset
from recommend.engine.synthetic import make_dataset
from recommend.forecasts import forecasts


def predict(folder, pairs):
    (folder / "pairs").write_text(pairs)
    output = StringIO()
    call_command("predict", folder, folder / "pairs", stdout=output)
    return output.getvalue().splitlines()


@pytest.fixture
def club(tmp_path):
    (tmp_path / "ratings.txt").write_text("2 7 4\n3 7 2\n")
    (tmp_path / "trust.txt").write_text("1 2 9\n1 3 3\n")
    return tmp_path


def test_answers_each_line_in_order_with_no_database(club):
    head, *lines = predict(club, "1 7\n\n99 7 4\n1\t99\n1 7\n")
    assert head == "member,film,average,recommended,forecast,forecast_stars"
    rows = [line.split(",") for line in lines]
    assert [row[:4] for row in rows[:3]] == [
        ["1", "7", "3.000000", "3.5"],
        ["99", "7", "3.000000", ""],
        ["1", "99", "", ""],
    ]
    assert rows[3] == rows[0]
    assert all(0.5 <= float(value) <= 4 for row in rows for value in row[4:])


def test_no_pairs_give_the_heading_alone(club):
    assert len(predict(club, "")) == 1


@pytest.mark.parametrize("line", ["1", "1,7", "1 7.5", "-1 7", "1 " + "9" * 30])
def test_names_a_bad_line(club, line):
    with pytest.raises(CommandError, match="pairs, line 2: expected 'member film'"):
        predict(club, f"1 7\n{line}\n")


def test_agrees_with_the_site(transactional_db, tmp_path):
    ratings, edges, *_ = make_dataset(40)
    sparse = Edges(edges.members * 3, edges.friends * 3, edges.trust)
    write_dataset(Dataset.of(ratings._replace(members=ratings.members * 3), sparse, []), tmp_path)
    call_command("load_dataset", tmp_path, stdout=StringIO())
    pairs = "".join(f"{member} {film}\n" for member in (3, 30, 120) for film in range(1, 300, 15))
    for row in csv.DictReader(predict(tmp_path, pairs)):
        film = int(row["film"])
        shown = forecasts(Member.objects.get(username=f"u{row['member']}"), [film])[film]
        assert shown.expected == pytest.approx(float(row["forecast"]), abs=1e-6)
        assert shown.half_stars / 2 == float(row["forecast_stars"])
