"""Every page, mail and chart is translated, and nothing that a program reads is."""

import ast
import os
import re
from collections import Counter
from datetime import date, time
from pathlib import Path

import pytest
from django.conf import settings
from django.template import base
from django.utils import translation

from recommend.engine.evaluation.report import evaluate
from recommend.engine.synthetic import make_dataset
from recommend.models import Evaluation
from tests.site.pseudo_language import CODE, Page, site_in_pseudo_language, untranslated_finder
from tests.site.walking import OUTPUTS, body, undone

# Only the command line and the API show what these refuse.
ENGLISH_ONLY = (
    "common/files.py", "connect/api/", "filmtrust/backups/", "filmtrust/database/",
    "filmtrust/management/", "filmtrust/server/",
)  # fmt: skip
# Words that the scene's members typed or uploaded, by the pages that show them as they came.
TYPED = {
    r"/films/\?q=": ("jaws", "ida"),
    r"/films/\d+/edit/|/admin/merge/\d+/into/": ("Jaws",),
    r"/imports/\d+/films/": ("Tampopo",),
    r"/clubs/\d+/sheet/preview/": ("Xan", "Yao", "Ran", "Ida", "odd", "Film"),
}


@pytest.fixture(scope="module")
def report():
    return evaluate(make_dataset(30))


@pytest.fixture
def scene(scene, report):
    Evaluation.objects.create(report=report)
    return scene


def answers(scene, addresses, viewers):
    """Each address once for a member and once for a visitor, if it opens for them."""
    found = {}
    for viewer in viewers:
        client = scene.client(viewer)
        for _, address in [*addresses, ("not-found", "/nowhere/")]:
            name = address if viewer else f"{address} (signed out)"
            if name not in found:
                response = client.get(address)
                if response.status_code == 200 or address == "/nowhere/":
                    found[name] = response
    return found


def is_page(response):
    return response["Content-Type"].startswith("text/html")


@pytest.mark.any_database
def test_no_page_or_mail_has_untranslated_text(scene):
    """UNTRANSLATED_FILE names a file for the whole list."""
    with site_in_pseudo_language():
        found = answers(scene, scene.addresses(["alice", "bob"]), ["alice", "ada", None])
        texts = {name: Page(body(each)).texts for name, each in found.items() if is_page(each)}
        for name in ("alice", "bob"):
            with translation.override(CODE):
                for kind in ("mail", "chat"):
                    texts[f"{kind} to {name}"] = OUTPUTS[kind](scene.client(name)).splitlines()
    untranslated, seen, report = untranslated_finder(), set(), ""
    for name, lines in texts.items():
        typed = next((words for page, words in TYPED.items() if re.match(page, name)), ())
        if new := [line for line in untranslated(lines, typed) if line not in seen]:
            seen.update(new)
            report += "\n    ".join([name, *new]) + "\n"
    if path := os.environ.get("UNTRANSLATED_FILE"):
        Path(path).write_text(report)
    assert len(texts) > 100
    assert not report, report


@pytest.mark.any_database
def test_what_programs_read_is_the_same_in_every_language(scene):
    addresses = scene.addresses()

    def read():
        with undone():
            found = answers(scene, addresses, ["alice", "ada"])
            export = OUTPUTS["POST /export/"](scene.client("alice"))
        return {"export": Counter([export])} | {
            name: Counter(Page(body(each)).values if is_page(each) else body(each).splitlines())
            for name, each in found.items()
            if not each["Content-Type"].startswith("text/calendar")  # People read these.
        }

    english = read()
    with site_in_pseudo_language():
        other = read()
    changed = {name: set(other[name] - english[name]) - {f"<html lang={CODE}>"} for name in english}
    assert len(changed) > 100
    assert other["/"][f"<html lang={CODE}>"]
    assert {name: sorted(values)[:3] for name, values in changed.items() if values} == {}


@pytest.mark.any_database
def test_no_page_shows_a_fraction_or_a_date_without_a_filter(scene, monkeypatch):
    """`base.html` turns localising off, so a bare one would be English in every language."""
    shown, localize = [], base.localize

    def noted(value, use_l10n):
        shown.append(value)
        return localize(value, use_l10n)

    monkeypatch.setattr(base, "localize", noted)
    answers(scene, scene.addresses(["alice", "bob"]), ["alice", "ada"])
    assert len(shown) > 1_000
    assert [value for value in shown if isinstance(value, float | date | time)] == []


def unmarked_messages(source):
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and call.args:
            called = ast.unparse(call.func)
            if called == "ValidationError":
                text = call.args[0]
            elif called.startswith("messages.") or called.endswith(".add_error"):
                text = call.args[-1]
            else:
                continue
            if isinstance(text, ast.Constant | ast.JoinedStr):
                yield ast.unparse(text)


def test_the_answers_to_writes_are_marked():
    """The walk only reads, so it never meets these."""
    root = settings.ASSETS_DIR
    paths = (path for app in (*settings.OWN_APPS, "common") for path in (root / app).rglob("*.py"))
    sources = {str(path.relative_to(root)): path.read_text() for path in paths}
    unmarked = [
        f"{name}: {text}"
        for name, source in sources.items()
        if not name.startswith(ENGLISH_ONLY)
        and any(word in source for word in ("ValidationError(", "messages.", "add_error("))
        for text in unmarked_messages(source)
    ]
    assert not unmarked, "\n".join(unmarked)
