"""Wording that follows the language in use."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache, wraps
from typing import TypeVar, TypeVarTuple

from babel import Locale
from babel.lists import format_list
from django.template.defaultfilters import floatformat
from django.utils import translation

ENGLISH = "en"
RESULTS_KEPT = 4096

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


@contextmanager
def in_english() -> Iterator[None]:
    """For what is stored, or read by programs. It also decorates a function."""
    with translation.override(ENGLISH):
        yield


def cached_per_language(
    function: Callable[[*Arguments], Result],
) -> Callable[[*Arguments], Result]:
    """Like `functools.lru_cache`, for a result that holds translated text."""

    @lru_cache(maxsize=RESULTS_KEPT)
    def in_language(language: str, *arguments: *Arguments) -> Result:
        return function(*arguments)

    @wraps(function)
    def cached(*arguments: *Arguments) -> Result:
        return in_language(translation.get_language(), *arguments)

    return cached


def current_locale() -> Locale:
    """The Unicode CLDR's names and patterns for the language in use."""
    return _locale(translation.get_language() or ENGLISH)


@cache
def _locale(language: str) -> Locale:
    return Locale.parse(language, sep="-")


def number(value: float, places: int = 0) -> str:
    """Such as 1,234.5 or 1.234,5. Negative `places` are left out of a whole number."""
    return floatformat(value, f"{places}g")


def listed(things: Iterable[object]) -> str:
    """Such as "Ann, Bo and Cy"."""
    locale = current_locale()
    # The site's English is British, which has no comma before "and".
    locale = _locale("en-GB") if locale.language == ENGLISH else locale
    return format_list([str(each) for each in things], locale=locale)
