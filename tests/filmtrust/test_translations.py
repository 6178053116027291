import gettext
from importlib import import_module
from io import BytesIO

import pytest
from babel.messages import Message
from django.conf import settings
from django.utils.translation import to_locale

from filmtrust.translations import compiled, marked_messages, po_files, read_translations
from tests.translations import faults_of, forms

each_file = pytest.mark.parametrize("path", po_files().values(), ids=po_files())


def contents(mo):
    """Without the header, which names the version of Babel."""
    return gettext.GNUTranslations(BytesIO(mo))._catalog | {"": ""}


def keys(messages):
    return {(each.context, *forms(each.id)) for each in messages if each.id}


def test_the_files_list_what_the_source_marks():
    marked = keys(marked_messages())
    for path in po_files().values():
        assert keys(read_translations(path)) == marked, "Run `make translations`."


@each_file
def test_the_compiled_file_is_current(path):
    stored, fresh = path.with_suffix(".mo").read_bytes(), compiled(read_translations(path))
    assert contents(stored) == contents(fresh), "Run `make translations`."


@each_file
def test_translations_keep_their_placeholders_and_tags(path):
    messages = (each for each in read_translations(path) if each.id)
    assert [fault for each in messages for fault in faults_of(each)] == []


@pytest.mark.parametrize(
    ("translation", "is_sound"),
    [
        ('<a href="%(url)s">„%(film)s“</a> zu 80 %%', True),
        ('<a href="%(url)s">%(Film)s</a>', False),
        ('<a href="%(url)s">%(film)s', False),
        ('<a href="%(url)s">%(film)s</a> zu 80 %', False),
        ('<a href="%(url)s">"%(film)s"</a>', False),
    ],
)
def test_a_broken_translation_is_noticed(translation, is_sound):
    message = Message('80%% for <a href="%(url)s">%(film)s</a>', translation)
    assert (not list(faults_of(message))) == is_sound


def test_each_language_names_every_date_format():
    def names(language):
        formats = import_module(f"{settings.FORMAT_MODULE_PATH}.{to_locale(language)}.formats")
        return {name for name in vars(formats) if name.isupper()}

    assert all(names(language) == names("en") for language in po_files())
