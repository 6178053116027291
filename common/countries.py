"""Names for the ISO codes of countries and languages, from the Unicode CLDR."""

from functools import cache

from babel import Locale
from babel.core import get_global

from common.folding import words

_LOCALE = Locale("en")
# Films outlive countries. These are the codes that TMDB and the starter films use for them.
_FORMER_COUNTRIES = {
    "SU": "Soviet Union",
    "XC": "Czechoslovakia",
    "XG": "East Germany",
    "DD": "East Germany",
    "YU": "Yugoslavia",
}
_SHORTER_NAMES = {"HK": "Hong Kong", "MO": "Macao"}
_NO_COUNTRY = {"001", "ZZ"}


def country_name(code: str) -> str:
    name: str = _LOCALE.territories.get(code, code)
    return _FORMER_COUNTRIES.get(code) or _SHORTER_NAMES.get(code) or name


def language_name(code: str) -> str:
    """Empty for a code that is unknown, or that means "no language"."""
    return "" if code == "zxx" else str(_LOCALE.languages.get(code, ""))


def country_of_time_zone(zone: str) -> str:
    """Empty for a zone such as UTC."""
    zone = get_global("zone_aliases").get(zone, zone)
    code = str(get_global("zone_territories").get(zone, ""))
    return "" if code in _NO_COUNTRY else code


@cache
def country_choices() -> list[tuple[str, str]]:
    codes = set(get_global("zone_territories").values()) - _NO_COUNTRY
    return sorted(((code, country_name(code)) for code in codes), key=lambda pair: words(pair[1]))
