from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms


@cache
def time_zone_choices() -> list[tuple[str, str]]:
    """UTC and the zones named after places."""
    places = (name for name in available_timezones() if "/" in name and "Etc/" not in name)
    return [(name, name.replace("_", " ")) for name in ["UTC", *sorted(places)]]


class TimeZoneSelect(forms.Select):
    def optgroups(self, name: str, value: list[str], attrs: Any = None) -> Any:
        """Django's own would spend a quarter of a page's time on some 500 options."""
        options = [
            {"value": zone, "label": label, "selected": zone in value}
            for zone, label in time_zone_choices()
        ]
        return [(None, options, 0)]
