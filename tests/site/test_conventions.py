"""What holds for the whole project and for every page."""

import ast
import gzip
import re
from pathlib import Path

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.db import connection, reset_queries
from django.test.utils import CaptureQueriesContext

from movies.conversation import add_comment, like_review
from movies.diary import log_viewing
from movies.lists import add_to_list
from movies.marks import set_mark
from movies.reviews import write_review
from recommend.refitting import refit
from social.friendships import set_trust
from tests import cast
from tests.site.walking import walk


def html_pages(scene):
    for viewer in (None, "alice", "ada"):
        for address, page in walk(scene.client(viewer), scene.addresses()).items():
            if "<html" in page:
                yield address, page


def test_no_migration_is_pending(db):
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


@pytest.mark.any_database
def test_every_page_has_one_h1_a_title_and_light_assets_from_this_site(scene):
    for address, page in html_pages(scene):
        assert page.count("<h1") == 1, address
        assert re.search(r"<title>\s*[^\s·]", page), address
        assets = re.findall(r'<(?:script|link rel="stylesheet")[^>]*(?:src|href)="(.*?)"', page)
        files = [Path(finders.find(asset.removeprefix("/static/"))) for asset in assets]
        assert sum(len(gzip.compress(file.read_bytes())) for file in files) < 50_000, address


@pytest.mark.any_database
def test_a_members_browser_keeps_only_forms_that_back_can_correct(scene):
    for address, page in walk(scene.client("alice"), scene.addresses()).items():
        keyed = [form for form in page.split("<form")[1:] if 'name="key"' in form]
        if page.startswith("200") and "<html" in page:
            assert ("no-store" in page.splitlines()[1]) != bool(keyed), address
        for form in keyed:
            action = re.match(r'[^>]*action="([^"#]*)', form)
            assert action, f"The form at {address} needs `keyed_action`."
            assert action[1] not in ("", address), address


def test_no_pages_query_count_grows_with_its_data(scene):
    addresses = scene.addresses()
    clients = {name: scene.client(name) for name in ("alice", "ada")}

    def query_counts():
        counts = {}
        for name, client in clients.items():
            for url in ("/films/?q=jaws", "/for-you/"):  # Catches up with the changes.
                client.get(url)
            for _, address in addresses:
                reset_queries()  # Once Django's log is full, nothing more is captured.
                with CaptureQueriesContext(connection) as queries:
                    client.get(address)
                counts[name, address] = len(queries)
        return counts

    grow(scene, range(3))
    few = query_counts()
    grow(scene, range(3, 12))
    assert {key: (few[key], many) for key, many in query_counts().items() if many > few[key]} == {}


def grow(scene, numbers):
    alice = scene["alice"]
    for number in numbers:
        member, film = cast.member(f"extra{number}"), cast.film(f"Jaws {number}", 1990 + number)
        scene.live(member, number)
        set_trust(alice, member, 5)
        set_trust(member, alice, 5)
        add_comment(member, scene.reviews["alice"].pk, "More")
        like_review(member, scene.reviews["alice"].pk)
        scene.club_life.grow(member, film)
        log_viewing(alice, film, half_stars=5, tags=[f"tag {number}"])
        write_review(alice, film, "More")
        add_to_list(scene.lists["alice"], film)
        for kind in ("watchlist", "favourite"):
            set_mark(alice, film, kind)
    refit()


def test_every_refusal_has_a_code():
    uncoded = [
        f"{path}:{call.lineno}"
        for app in (*settings.OWN_APPS, "common")
        for path in (settings.ASSETS_DIR / app).rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text()))
        if isinstance(call, ast.Call)
        and ast.unparse(call.func).endswith("ValidationError")
        and "as_data()" not in ast.unparse(call)  # A form's errors have their own.
        and "code" not in (keyword.arg for keyword in call.keywords)
    ]
    assert uncoded == []
