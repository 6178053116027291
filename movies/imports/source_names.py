"""Imports store their sources' names in English. Most are the same in every language."""

from collections.abc import Iterable

from django.utils.translation import gettext_lazy

_TRANSLATED = {
    "A spreadsheet": gettext_lazy("A spreadsheet"),
    "Letterboxd feed": gettext_lazy("Letterboxd feed"),
    "Letterboxd's import CSV": gettext_lazy("Letterboxd's import CSV"),
}


def source_names(sources: Iterable[str]) -> str:
    return ", ".join(str(_TRANSLATED.get(source, source)) for source in sources)
