from datetime import UTC, datetime

from django.template import Context, Template
from django.utils import timezone, translation


def test_a_day_follows_each_readers_time_zone_and_language():
    def shown(zone, language):
        with timezone.override(zone), translation.override(language):
            moment = datetime(2020, 12, 31, 20, tzinfo=UTC)
            return Template("{{ moment|day }}").render(Context({"moment": moment}))

    assert shown("UTC", "en") == "31 Dec 2020"
    assert shown("Pacific/Auckland", "en") == "1 Jan 2021"
    assert shown("UTC", "de") == "31. Dez 2020"
