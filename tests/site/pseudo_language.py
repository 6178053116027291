"""A language that writes each marked message in wide letters, so that plain ones stand out.

It is a dialect of German, whose numbers and dates it takes.
"""

import re
from contextlib import contextmanager
from html.parser import HTMLParser
from string import ascii_letters

from django.apps import apps
from django.conf import settings
from django.core.cache import caches
from django.db import models
from django.utils import translation
from django.utils.translation import trans_real

from accounts.languages import SITE_LANGUAGE
from common.languages import current_locale
from movies.models import Film
from tests.translations import PLACEHOLDER

CODE = "de-li"
NAMES = [
    "FilmTrust", "Letterboxd", "IMDb", "TMDB", "Trakt", "Wikidata", "Wikipedia", "MovieLens",
    "GroupLens", "JustWatch", "Jellyfin", "Plex", "Radarr", "Discord", "Slack", "ntfy",
    "TidalTrust", "AFI", "RDF", "XML", "Turtle", "JSON-LD", "JSON", "FOAF", "Atom", "CSV", "ZIP",
    "API", "UTC", "Simkl", "Criticker", "Netflix", "∂cf", "und",
]  # fmt: skip
WORDED_ATTRIBUTES = {"alt", "aria-label", "aria-valuetext", "label", "placeholder", "title"}
WORDED_ATTRIBUTES |= {"data-another", "data-sent"}

_WIDE = {ord(letter): ord(letter) + 0xFEE0 for letter in ascii_letters}
_KEPT = re.compile(rf"({PLACEHOLDER}|%%|<[^>]*>|&#?\w+;)")
_ADDRESS = re.compile(r"\w+://\S+|\S+@\S+|@\w+|\b\w+\.(?:csv|zip)\b")
_UNWORDED_TAGS = {"code", "kbd", "pre", "script", "style", "textarea"}
_LISTS_OF_NAMES = {"country", "language", "time_zone"}
_VOID_TAGS = {"br", "hr", "img", "input", "link", "meta"}


def widened(text):
    parts = _KEPT.split(text)
    parts[::2] = [part.translate(_WIDE) for part in parts[::2]]
    return "".join(parts)


class PseudoTranslation(trans_real.DjangoTranslation):
    def gettext(self, message):
        return widened(message.rpartition(trans_real.CONTEXT_SEPARATOR)[2])

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)


@contextmanager
def site_in_pseudo_language():
    trans_real._translations.setdefault(CODE, PseudoTranslation(CODE))
    caches["process"].set(SITE_LANGUAGE, CODE, timeout=None)
    for film in Film.objects.all():
        Film.objects.filter(pk=film.pk).update(local_titles={CODE: widened(film.title)})
    yield
    caches["process"].set(SITE_LANGUAGE, "en", timeout=None)


class Page(HTMLParser):
    """Sorts a page into the `texts` that people read, and the `values` that programs do."""

    def __init__(self, html):
        super().__init__()
        self.texts, self.values, self._skipping = [], [], [False]
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        skips = (
            self._skipping[-1]
            or tag in _UNWORDED_TAGS
            or (tag != "html" and given.get("lang") == "en")
            or given.get("translate") == "no"
            or (tag == "select" and given.get("name") in _LISTS_OF_NAMES)
        )
        for name, value in attrs:
            if not _is_worded(tag, given, name):
                self.values.append(f"<{tag} {name}={value}>")
            elif not skips:
                self.texts.append(value or "")
        if tag not in _VOID_TAGS:
            self._skipping.append(skips)

    def handle_endtag(self, tag):
        if tag not in _VOID_TAGS and len(self._skipping) > 1:
            self._skipping.pop()

    def handle_data(self, data):
        if not self._skipping[-1]:
            self.texts.append(data)


def _is_worded(tag, given, name):
    if name == "content":
        return given.get("property") in ("og:title", "og:description")
    if name == "value":
        return tag == "input" and given.get("type") == "text" and "readonly" not in given
    return name in WORDED_ATTRIBUTES or (given.get("id") == "toast" and name.startswith("data-"))


def untranslated_finder():
    """Gives a function that keeps the texts with plain words which no member or source wrote."""
    with translation.override(CODE):
        places = [*current_locale().territories.values(), *current_locale().languages.values()]
    stored = (_ADDRESS.sub("", text).strip() for text in _stored_texts())
    phrases = sorted({*NAMES, *places, *stored} - {""}, key=len, reverse=True)
    theirs = re.compile(rf"(?<![A-Za-z])(?:{'|'.join(map(re.escape, phrases))})(?![A-Za-z])")

    def untranslated(texts, typed=()):
        lines = dict.fromkeys(" ".join(text.split()) for text in texts)
        left = {line: theirs.sub("", _ADDRESS.sub("", line)) for line in lines}
        return [line for line in lines if set(re.findall("[A-Za-z]{2,}", left[line])) - {*typed}]

    return untranslated


def _stored_texts():
    """Codes are left out, and so are films' titles, which have translations."""
    for film in Film.objects.all():
        yield from (*film.directors, *film.cast)
    for app in settings.OWN_APPS:
        for model in apps.get_app_config(app).get_models():
            for field in model._meta.concrete_fields:
                is_text = isinstance(field, models.CharField | models.TextField)
                if is_text and not field.choices and field != Film._meta.get_field("title"):
                    for text in model._base_manager.values_list(field.name, flat=True):
                        yield from (" ".join(line.split()) for line in (text or "").splitlines())
