"""Keeps `locale/` in step with the source. `make translations` runs it, and needs no gettext."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.utils.translation import to_locale
from django.utils.translation.template import templatize

from common.languages import ENGLISH

_CALLS = ("gettext", "ngettext", "pgettext", "npgettext")
_KEYWORDS = {
    "_": None,
    "gettext_noop": None,
    **{name + lazy: DEFAULT_KEYWORDS[name] for name in _CALLS for lazy in ("", "_lazy")},
}
_LABEL = "# Model-translated. docs/contributing.md says how to correct it."


def po_files() -> dict[str, Path]:
    folder = Path(settings.LOCALE_PATHS[0])
    return {
        language: folder / to_locale(language) / "LC_MESSAGES" / "django.po"
        for language, _ in settings.LANGUAGES
        if language != ENGLISH
    }


def marked_messages() -> Catalog:
    found = Catalog()
    for path, code in _sources():
        for line, message, comments, context in extract(
            "python", BytesIO(code.encode()), _KEYWORDS, ["Translators:"], strip_comment_tags=True
        ):
            found.add(message, locations=[(path, line)], auto_comments=comments, context=context)
    return found


def read_translations(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def compiled(translations: Catalog) -> bytes:
    file = BytesIO()
    write_mo(file, translations)
    return file.getvalue()


def save_translations(path: Path, translations: Catalog) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, translations, width=100, ignore_obsolete=True, include_lineno=False)
    path.with_suffix(".mo").write_bytes(compiled(translations))


def update_translations() -> None:
    """A message whose English has changed starts again, and is shown in English until then."""
    marked = marked_messages()
    for language, path in po_files().items():
        translations = read_translations(path) if path.exists() else _empty(language)
        translations.update(marked, no_fuzzy_matching=True, update_creation_date=False)
        save_translations(path, translations)


def _empty(language: str) -> Catalog:
    return Catalog(to_locale(language), header_comment=_LABEL, project="FilmTrust", fuzzy=False)


def _sources() -> Iterator[tuple[str, str]]:
    """Each file that may mark text, as Python."""
    root = settings.ASSETS_DIR
    for package in (*settings.OWN_APPS, "common"):
        for path in sorted((root / package).rglob("*.py")):
            if "gettext" in (code := path.read_text("utf-8")):
                yield str(path.relative_to(root)), code
    for path in sorted((root / "templates").rglob("*.*")):
        name = str(path.relative_to(root))
        lines = templatize(path.read_text("utf-8"), origin=name).split("\n")
        # A template's indentation is not Python's.
        yield name, "\n".join(line.lstrip() for line in lines)


if __name__ == "__main__":
    update_translations()
