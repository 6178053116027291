import pytest
from django.core.management import CommandError, call_command

from tests import cast
from tests.movies.imports.samples import counts


@pytest.fixture
def sheet(tmp_path):
    path = tmp_path / "films.csv"
    path.write_text("Title,Year,Rating,Date\nJaws,1975,8,1/2/2020\nHarbour,2018,7,\nHeat,95,9,\n")
    return path


def test_the_account_names_every_row_that_did_not_come_in(alice, sheet, capsys):
    cast.film("Harbour", 2017, directors=["Ito"])
    call_command("import_history", "Alice", sheet, "--scale=10", "--date-order=dmy")
    printed = capsys.readouterr().out
    assert "films.csv, line 4: Heat: skipped. “95” is not a year." in printed
    assert "Harbour (2018) may be Harbour (2017) by Ito." in printed
    assert "Imported: 1 rating, 1 viewing.\nWaiting: 1 rating.\nSkipped: 1 row.\n" in printed
    assert alice.ratings.get().posted_at.month == 2


@pytest.mark.parametrize(
    ("member", "options", "cause"),
    [
        ("alice", [], "Add --scale"),
        ("alice", ["--scale=10"], "Add --date-order"),
        ("alice", ["--scale=0"], "from 2 to 100"),
        ("nobody", [], "no member named"),
    ],
)
def test_a_refusal_says_what_to_do_and_saves_nothing(alice, sheet, member, options, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("import_history", member, sheet, *options)
    assert (counts(), alice.imports.count()) == ({}, 0)
