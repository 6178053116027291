"""Names for the ISO codes of countries and languages, from the Unicode CLDR."""

from babel.core import get_global
from django.utils.translation import gettext_lazy

from common.folding import words
from common.languages import cached_per_language, current_locale

# Films outlive countries. These are the codes that TMDB and the starter films use for them.
_FORMER_COUNTRIES = {
    "SU": gettext_lazy("Soviet Union"),
    "XC": gettext_lazy("Czechoslovakia"),
    "XG": gettext_lazy("East Germany"),
    "DD": gettext_lazy("East Germany"),
    "YU": gettext_lazy("Yugoslavia"),
}
_SHORTER_NAMES = {"HK": gettext_lazy("Hong Kong"), "MO": gettext_lazy("Macao")}
_NO_COUNTRY = {"001", "ZZ"}


def country_name(code: str) -> str:
    name: str = current_locale().territories.get(code, code)
    return str(_FORMER_COUNTRIES.get(code) or _SHORTER_NAMES.get(code) or name)


def language_name(code: str) -> str:
    """Empty for a code that is unknown, or that means "no language"."""
    return "" if code == "zxx" else str(current_locale().languages.get(code, ""))


def country_of_time_zone(zone: str) -> str:
    """Empty for a zone such as UTC."""
    zone = get_global("zone_aliases").get(zone, zone)
    code = str(get_global("zone_territories").get(zone, ""))
    return "" if code in _NO_COUNTRY else code


@cached_per_language
def country_choices() -> list[tuple[str, str]]:
    codes = set(get_global("zone_territories").values()) - _NO_COUNTRY
    return sorted(((code, country_name(code)) for code in codes), key=lambda pair: words(pair[1]))
