"""Every URL, by every method, as everyone, with every kind of bad value."""

import re
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from django import forms
from django.apps import apps
from django.db import connection
from django.http import QueryDict

from accounts.models import Member
from connect.models import ApiToken
from tests.process_cache import reset_process_cache
from tests.site.api_calls import api_calls
from tests.site.walking import undone

VIEWERS = [None, "bob", "alice", "ada"]
PLAUSIBLE = {
    "stars": "2", "trust": "2", "text": "Overwritten", "title": "Overwritten", "note": "Changed",
    "add": "watchlist", "kind": "watchlist", "only_me": "on", "number": "2", "role": "moderator",
    "reason": "Because", "watched_on": "2019-01-01", "next": "//example.org/",
}  # fmt: skip
BAD_VALUES = ["<i>'\"%s{0}\\\r\n\u202e٣", "9" * 25_000, "9" * 30, "-1", "\x00"]

_WRITE = re.compile(r'(INSERT|UPDATE|DELETE)\b(?!.*"(django_session|cache)")', re.DOTALL)


def field_names(form=forms.BaseForm):
    names = {*getattr(form, "base_fields", ()), "page", "next"}
    return names.union(*map(field_names, form.__subclasses__()))


def send(scene, client, method, address, data=None, *, compare=False, **options):
    """Returns the response, and None if nothing was written, else True or what Alice then owns."""
    reset_process_cache()
    cookies = {name: morsel.value for name, morsel in client.cookies.items()}
    statements = []

    def note(execute, sql, *arguments):
        statements.append(sql)
        return execute(sql, *arguments)

    with undone():
        with connection.execute_wrapper(note):
            data = data if method == "post" else data or ""
            response = getattr(client, method)(address, data, **options)
        wrote = any(map(_WRITE.match, statements))
        owned = (not compare or rows_of(scene["alice"])) if wrote else None
    client.cookies.clear()
    client.cookies.load(cookies)
    assert response.status_code < 500, (method, address)
    assert not response.get("Location", "").startswith("//"), address
    return response, owned


def cookies_only(client):
    """As another site could make a browser send it: without the API token."""
    client.defaults.pop("HTTP_AUTHORIZATION", None)
    return client


def rows_of(member):
    owned = {
        "Rating": "member", "Viewing": "member", "Review": "member", "Mark": "member",
        "FilmList": "member", "ListItem": "film_list__member", "Tag": "viewing__member",
        "Comment": "member", "Import": "member", "ImportFilm": "job__member", "Night": "host",
        "Invitation": "inviter", "Block": "member", "ApiToken": "member",
        "Friendship": "member",
    }  # fmt: skip
    models = {model.__name__: model for model in apps.get_models()}
    rows = {
        name: list(models[name].objects.filter(**{owner: member.pk}).order_by("pk").values())
        for name, owner in owned.items()
    }
    profile = ("display_name", "bio", "email", "password", "role", "is_public", "is_active")
    return rows | {"Member": list(Member.objects.filter(pk=member.pk).values(*profile))}


@pytest.mark.parametrize("viewer", VIEWERS)
@pytest.mark.any_database
def test_only_a_post_changes_anything(scene, viewer):
    client = cookies_only(scene.client(viewer))
    for _, address in scene.addresses():
        for method in ("get", "head", "options", "put", "patch", "delete"):
            _, written = send(scene, client, method, address, PLAUSIBLE)
            assert written is None, (method, address)


@pytest.mark.parametrize("viewer", VIEWERS)
@pytest.mark.any_database
def test_no_post_gets_through_without_its_token(scene, viewer):
    client = cookies_only(scene.client(viewer, enforce_csrf_checks=True))
    for name, address in scene.addresses():
        response, written = send(scene, client, "post", address, PLAUSIBLE)
        if name in ("unsubscribe", "webhook"):  # Its token is in its address.
            continue
        assert written is None, address
        refused = 401 if name.startswith("api:") else 403
        assert response.status_code == refused or name == "healthz", address


@pytest.mark.parametrize("viewer", VIEWERS)
def test_bad_values_get_an_answer_and_never_an_error(scene, viewer):
    addresses = scene.addresses()  # First, as it imports the views and so their forms.
    client, names = scene.client(viewer), field_names()
    for path in dict.fromkeys(address.partition("?")[0] for _, address in addresses):
        for method, fields, longest in (("post", names, None), ("get", names - {"page"}, 200)):
            if is_turned_away(send(scene, client, method, path, {})[0]):
                continue
            # Sending every field is dear, so it is done once, to learn which ones the view reads.
            with fields_read() as read:
                send(scene, client, method, path, dict.fromkeys(fields, BAD_VALUES[0]))
            for value in BAD_VALUES[1:] if read & fields else ():
                send(scene, client, method, path, dict.fromkeys(read & fields, value[:longest]))
            for missing in {re.sub(r"/\d+/", f"/{'9' * n}/", path) for n in (18, 19)} - {path}:
                send(scene, client, method, missing, PLAUSIBLE)


@contextmanager
def fields_read():
    read = set()

    def noting(method):
        return lambda self, key, *rest, **more: read.add(key) or method(self, key, *rest, **more)

    methods = {name: noting(getattr(QueryDict, name)) for name in ("__getitem__", "getlist")}
    with patch.multiple(QueryDict, **methods):
        yield read


def is_turned_away(response):
    """Before the view could read any value, so that other values would prove nothing more."""
    return response.status_code in (401, 403, 405)


@pytest.mark.parametrize("viewer", [None, "bob", "chuck", "ada"])
def test_nobody_touches_another_members_data(scene, viewer):
    client, before = scene.client(viewer), rows_of(scene["alice"])
    touched = set()
    for name, address in scene.addresses():
        _, owned = send(scene, client, "post", address, PLAUSIBLE, compare=True)
        if owned not in (None, before):
            touched.add(name)
    moderation = {
        "admin-remove-comment", "admin-remove-review", "admin-role", "admin-suspend",
        "admin-merge-into",
    }  # fmt: skip
    # Alice lists Bob, and a block ends a friendship in both directions.
    assert touched == {"ada": moderation, "bob": {"member-block"}}.get(viewer, set())


def test_no_api_call_touches_another_members_data(scene):
    before = rows_of(scene["alice"])
    for viewer in (None, "bob", "chuck", "ada"):
        client = scene.client(viewer)
        for _, method, address, body in api_calls(scene):
            _, owned = send(
                scene, client, method, address, body, compare=True, content_type="application/json"
            )
            assert owned in (None, before), (viewer, method, address)


def test_the_api_writes_only_for_a_token_that_may_and_never_on_a_get(scene):
    client, calls = scene.client("alice"), list(api_calls(scene, ["alice", "bob"]))

    def calls_that_write():
        return {
            name
            for name, method, address, body in calls
            if send(scene, client, method, address, body, content_type="application/json")[1]
        }

    assert calls_that_write() == {name for name, method, *_ in calls if method != "get"}
    ApiToken.objects.update(can_write=False)
    assert calls_that_write() == set()
