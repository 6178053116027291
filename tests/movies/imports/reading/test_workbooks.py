from datetime import date

import pytest

from movies.imports.reading import columns, limits
from movies.imports.reading.history import Answers, OverLimitError, QuestionError, UnreadableError
from movies.imports.reading.upload import read_sheets, read_upload
from tests.movies.imports.reading.test_upload import read, scores
from tests.movies.imports.samples import NOW
from tests.movies.imports.workbooks import ods, xlsx

HEADER = ["Title", "Year", "Rating (out of 10)"]


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_numbers_dates_and_row_numbers_are_the_workbooks_own(workbook):
    rows = [
        ["Our films"],
        [*HEADER, "Date watched"],
        [1917, 2019, 7.5, date(2024, 3, 4), "A note in the margin"],
        ["Зеркало", 1975, 9],
    ]
    history = read(workbook({"Films": rows, "Rules": [["Be kind"]]}), "club")
    assert scores(history) == [("1917", 2019, 7.5, 10), ("Зеркало", 1975, 9, 10)]
    assert [(each.line, each.watched_on) for each in history.entries[1:]] == [
        (3, date(2024, 3, 4)),
        (4, None),
    ]


def test_a_sheet_for_each_member_is_asked_about():
    sheets = {
        name: [HEADER, ["Jaws", 1975, n]] for n, name in enumerate(["Ines", "Tomas ", "Old"], 6)
    }
    content = xlsx(sheets, hidden=["Old"])
    with pytest.raises(QuestionError, match="Which is yours") as asked:
        read(content)
    assert list(asked.value.examples) == ["Ines", "Tomas"]
    assert scores(read(content, sheet="tomas")) == [("Jaws", 1975, 7, 10)]
    assert [entry.file for entry in read(content, "a", sheet="*").entries] == ["a/Ines", "a/Tomas"]
    with pytest.raises(QuestionError, match="no sheet"):
        read(content, sheet="Priya")


def test_a_cell_in_the_far_corner_is_refused_without_harm():
    corner = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
    with pytest.raises(UnreadableError, match="Save it as CSV"):
        read(xlsx({"Films": [HEADER]}, last_row=corner))


def test_a_workbook_has_the_limits_of_any_file():
    content = ods({"Films": [HEADER, *[["Jaws", 1975, 8]] * 3]})
    with pytest.raises(OverLimitError, match="2 rows"):
        read_upload("club.ods", content, Answers(), NOW, limits.Limits(rows=2))


def test_a_clubs_sheet_can_be_read_as_it_stands():
    rows = [["#", "Film", "Ines", "Ines blurb", "Tomas", "Average"], [1, "Jaws", 8, "Wet", 7, 7.5]]
    (sheet,) = read_sheets("club.xlsx", xlsx({"Nights": rows}), Answers())
    assert [sheet.labels[index] for index in columns.score_columns(sheet)] == ["Ines", "Tomas"]
    assert sheet.records[0].cell(columns.remarks_beside(sheet, 2)) == "Wet"
