from datetime import date

from movies.diary import log_viewing
from tests import cast


def test_the_diary_is_browsable_by_year_and_tag(alice, jaws):
    undated = log_viewing(alice, jaws, tags=["tv"])
    new = log_viewing(alice, jaws, watched_on=date(2021, 1, 1), tags=["r&b"])
    old = log_viewing(alice, jaws, watched_on=date(2020, 12, 31), tags=["r&b", "tv"])
    client = cast.signed_in(alice)

    def shown(**query):
        return list(client.get("/members/alice/diary/", query).context["page"])

    assert shown() == [new, old, undated]
    assert shown(year=2020) == shown(year=2020, tag="tv") == [old]
    assert shown(tag="r&b") == [new, old]
    assert shown(year=1) == shown(year=9999) == []
    assert client.get("/members/alice/diary/?year=soon").status_code == 400
