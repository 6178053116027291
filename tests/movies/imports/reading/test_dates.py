from datetime import date
from zoneinfo import ZoneInfo

import pytest

from movies.imports.reading.dates import DateReader, date_order
from movies.imports.reading.history import BadRowError, QuestionError
from tests.movies.imports.samples import NOW


@pytest.mark.parametrize(
    "cell",
    [
        *("2012-10-24", "2012/10/24", "20121024", "2012年10月24日", "2012-10-24T10:33:43.000Z"),
        *("24.10.2012", "24/10/12", "24-10-2012 10:33", "24-Oct-12", "24th October 2012"),
        *("Wed Oct 24 10:33:43 2012", "Oct 24 2012, 21:54", "October 24, 2012 9:54 PM"),
        *("41206", "41206.44", "1351074823", "2012-10-25 01:00:00+05:30"),
    ],
)
def test_spellings_of_one_day(cell):
    assert DateReader("dmy", NOW).moment(cell).date() == date(2012, 10, 24)


@pytest.mark.parametrize(
    "cell", ["2021-02-30", "2012-13", "jui 2012", "12-10-24", "soon", "2999-01-01", "0001-01-01"]
)
def test_what_is_not_a_past_day_is_refused(cell):
    with pytest.raises(BadRowError, match=cell):
        DateReader("dmy", NOW).moment(cell)


def test_days_are_in_the_members_time_zone():
    reader = DateReader(None, NOW.astimezone(ZoneInfo("America/Los_Angeles")))
    assert reader.moment("2020-03-02T03:00:00Z").date() == date(2020, 3, 1)
    assert reader.moment("2020-03-02").date() == date(2020, 3, 2)


def test_one_date_or_a_release_date_settles_the_order_whatever_the_answer():
    assert date_order(["1/2/2020", "13/2/2020"], [], "mdy", "f") == "dmy"
    assert date_order(["1/2/2020"], ["10/26/1984"], None, "f") == "mdy"
    assert date_order(["2/2/2020", "2020-01-02"], [], None, "f") is None


@pytest.mark.parametrize("cells", [["1/2/2020"], ["1/13/2020", "13/1/2020"]])
def test_the_member_is_asked_when_the_file_cannot_tell(cells):
    with pytest.raises(QuestionError, match="day or the month first"):
        date_order(cells, [], None, "f")
    assert date_order(cells, [], "mdy", "f") == "mdy"


@pytest.mark.parametrize("cell", ["Wed 3/4/2020", "Wednesday, 3/4/20 9:30 PM", "21:30 3/4/2020"])
def test_a_weekday_or_a_time_does_not_hide_the_doubt(cell):
    with pytest.raises(QuestionError, match="day or the month first"):
        date_order([cell], [], None, "f")


@pytest.mark.parametrize(
    "cell",
    [
        *("5. März 2024", "Dienstag, 5. März 2024 um 20:15 Uhr", "05. Mrz 24", "Di., 05.03.2024"),
        *("5 de marzo de 2024", "martes, 5 de marzo de 2024", "mar, 5 mar 2024", "05-mar-24"),
        *("5 mars 2024", "mar. 5 mars 2024 à 20:15", "le 5 mars 2024", "Mar 5th, 2024"),
    ],
)
def test_german_spanish_and_french_spellings_of_one_day(cell):
    assert DateReader("dmy", NOW).moment(cell).date() == date(2024, 3, 5)


@pytest.mark.parametrize(
    "names",
    [
        "Jan. Feb. März Apr. Mai Juni Juli Aug. Sept. Okt. Nov. Dez.",
        "ene feb mar abr may jun jul ago sep oct nov dic",
        "janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc.",
        "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre",
    ],
)
def test_every_month(names):
    months = [DateReader(None, NOW).moment(f"1 {name} 2020").month for name in names.split()]
    assert months == list(range(1, 13))
