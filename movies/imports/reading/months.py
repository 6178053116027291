"""The names of months and weekdays, from Django's own translations."""

import gettext
from functools import cache, lru_cache
from pathlib import Path

import django.conf

from common.folding import words

LANGUAGES = ("de", "es", "fr")
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August", "September"),
    *("October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
# Excel's German March, Austria's January, and a second Spanish September.
OTHER_SPELLINGS = {"mrz": 3, "maerz": 3, "janner": 1, "setiembre": 9}


@lru_cache(maxsize=256)
def month_number(word: str) -> int | None:
    """From a month's name, or its first three letters or more."""
    word = _plain(word)
    numbers = {number for name, number in _months().items() if name.startswith(word)}
    return numbers.pop() if len(word) >= 3 and len(numbers) == 1 else None


@lru_cache(maxsize=256)
def is_weekday(word: str) -> bool:
    return len(word) >= 2 and any(name.startswith(_plain(word)) for name in _weekdays())


@cache
def _months() -> dict[str, int]:
    numbered = enumerate(MONTHS, 1)
    return {name: n for n, english in numbered for name in _names(english)} | OTHER_SPELLINGS


@cache
def _weekdays() -> set[str]:
    return {name for english in WEEKDAYS for name in _names(english)} | {"weds"}


def _names(english: str) -> list[str]:
    # Read from the catalogues, so that a file is read the same whatever language is active.
    folder = Path(django.conf.__file__).with_name("locale")
    catalogues = (gettext.translation("django", folder, [language]) for language in LANGUAGES)
    return [_plain(english), *(_plain(catalogue.gettext(english)) for catalogue in catalogues)]


def _plain(word: str) -> str:
    return "".join(words(word))
