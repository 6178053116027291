"""Whatever release 1.0.0 stored opens whole. `tests/fixtures/1.0.0/scene.txt` made these files."""

import gzip
import json
from contextlib import closing
from zipfile import ZipFile

import psycopg2
import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from movies.catalogue.starter import load_starter_films
from tests.movies.imports.samples import imported
from tests.serving import ROOT, Site

FIXTURES = ROOT / "tests/fixtures/1.0.0"
ON_SQLITE = connection.vendor == "sqlite"

# Runs the queued jobs, then reads the site as its members do.
LOOK = """
import json
from django.test import Client
from django.utils.html import strip_tags
from common.queues import QUEUES
from filmtrust.server.worker import run_next_job
from social.passed_on import draw_passed_on
from notifications.inbox import notifications, visible_event_ids

for queue in QUEUES:
    while run_next_job(queue):
        pass

def page(name, path):
    client = Client(headers={"Host": "localhost"})
    client.force_login(Member.objects.get(username=name))
    response = client.get(path, follow=True)
    assert response.status_code == 200, path
    return response.text

def news(name):
    member = Member.objects.get(username=name)
    found = notifications(member, visible_event_ids(member))
    return [[each.kind.name, each.actor.username, each.event.is_read] for each in found]

def rows(model, *fields):
    return sorted(model.objects.values_list(*fields), key=str)

jaws = Film.objects.get(title="Jaws").get_absolute_url()
print(json.dumps({
    "recommended": 'data-recommended="3.5"' in page("alice", jaws),
    "night": "Friday" in page("bob", "/nights/" + "f" * 32 + "/"),
    "nights": rows(Night, "title", "host__username", "club", "is_called_off", "has_vote"),
    "votes": rows(NightVote, "guest__member__username", "film__title"),
    "guests": rows(Guest, "member__username"),
    "ratings": rows(Rating, "member__username", "film__title", "half_stars", "only_me"),
    "trust": rows(Friendship, "member__username", "friend__username", "trust"),
    "drawn": [
        passed_on == draw_passed_on(*edge)
        for passed_on, *edge in rows(Friendship, "passed_on", "member", "friend", "trust")
    ],
    "tags": rows(Tag, "viewing__film__title", "name"),
    "reviews": rows(Review, "text"),
    "comments": rows(Comment, "text"),
    "lists": rows(ListItem, "film_list__title", "film__title", "note"),
    "reports": rows(Report, "reason", "kind", "member__username", "text"),
    "unverified": Member.objects.exclude(email="").exclude(email_state="inherited").count(),
    "blocks": rows(Block, "member__username", "blocked__username"),
    "imports": rows(Import, "member__username", "state"),
    "failed jobs": rows(DBTaskResult, "status").count(("FAILED",)),
    "news": {name: news(name) for name in ("alice", "bob", "chuck")},
}))
"""
WHOLE = {
    "recommended": True,
    "night": True,
    "nights": [["Friday", "alice", None, False, True]],
    "votes": [["bob", "Alien"]],
    "guests": [["alice"], ["bob"], ["chuck"]],
    "ratings": [
        ["alice", "Alien", 2, True],
        ["alice", "Casablanca", 7, False],
        ["bob", "Jaws", 8, False],
        ["bob", "Vertigo", 6, False],  # From the import that was still queued.
        ["chuck", "Jaws", 4, False],
        ["dora", "A Home Movie", 8, False],
    ],
    "trust": [["alice", "bob", 9], ["alice", "chuck", 3], ["bob", "alice", 7]],
    "drawn": [True] * 3,
    "tags": [["Jaws", "cinema"]],
    "reviews": [["Still works"], ["Teeth"]],
    "comments": [["A bigger boat"], ["Too many"]],
    "lists": [["Sea films", "Jaws", "The first"]],
    "reports": [["Too short", "review", "bob", "Teeth"]],
    "unverified": 0,
    "blocks": [["chuck", "dora"]],
    "imports": [["bob", "done"], ["dora", "done"]],
    "failed jobs": 0,
    "news": {
        "alice": [["commented", "chuck", False], ["listed", "bob", False]],
        "bob": [
            ["commented", "chuck", False],
            ["commented", "alice", False],
            ["liked", "alice", True],
            ["listed", "alice", True],
        ],
        "chuck": [["invited", "alice", False], ["listed", "alice", False]],
    },
}


def test_its_database_opens():
    with Site() as site:
        if ON_SQLITE:
            ZipFile(FIXTURES / "data-folder.zip").extractall(site.data_dir)
        else:
            dump = gzip.decompress((FIXTURES / "postgresql.sql.gz").read_bytes()).decode()
            with closing(psycopg2.connect(site.environment["DATABASE_URL"])) as database, database:
                database.cursor().execute(dump)
        assert json.loads(site.python(LOOK)) == WHOLE


def test_its_backup_opens():
    with Site() as site:
        site.run("restore", FIXTURES / "backup.zip")
        assert json.loads(site.python(LOOK)) == WHOLE


def test_its_export_opens(alice):
    load_starter_films()
    imported(alice, (FIXTURES / "export.zip").read_bytes(), "export.zip")
    ratings = alice.ratings.values_list("film__title", "half_stars", "only_me")
    assert sorted(ratings) == [("Alien", 2, True), ("Casablanca", 7, False)]
    assert alice.viewings.get().reviews.get().text == "Still works"
    assert alice.marks.values_list("film__title", "kind").get() == ("Jaws", "watchlist")
    assert alice.filmlists.get().items.get().note == "The first"


@pytest.mark.django_db
def test_it_refuses_what_this_release_writes():
    """Release 1.0.0 refuses a database or backup with an unknown migration of one of its apps."""
    applied = MigrationLoader(connection).applied_migrations
    its_apps = ("filmtrust", "recommend", "movies", "social", "accounts")
    assert any(app in its_apps and name != "0001_initial" for app, name in applied)
