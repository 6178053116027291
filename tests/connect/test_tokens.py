import io
import re
from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db.models import F
from django.test import Client

from accounts.administration import password_reset_path
from connect.models import ApiToken
from filmtrust.moderation.deletion import delete_account
from filmtrust.moderation.members import restore_member, suspend_member
from tests import cast
from tests.calling import Caller
from tests.site.walking import body

PAGE = "/settings/connections/api/"
FORM = {"name": "Kitchen", "can_write": "False", "key": "a"}


def me(secret):
    return Client().get("/api/v1/me", headers={"Authorization": f"Bearer {secret}"})


def secret_on(response):
    return re.search(r"filmtrust_[0-9a-f]+", response.text)[0]


def test_a_token_is_shown_once_and_kept_nowhere(alice):
    client = cast.signed_in(alice)
    made = client.post(PAGE, FORM)
    secret = secret_on(made)
    assert "no-store" in made["Cache-Control"]
    assert "Never used." in client.get(PAGE).text
    assert me(secret).json().items() >= {("can_write", False), ("reads_trust", False)}
    page, export = client.get(PAGE).text, body(client.post("/export/"))
    assert "Last used on" in page
    assert "Kitchen" in export
    assert secret[10:] not in f"{page}{export}{list(ApiToken.objects.values())}"
    assert ApiToken.objects.get().secret_hash not in export


def test_a_double_tap_makes_one_token_and_a_later_reload_leaves_it_alone(alice):
    client = cast.signed_in(alice)
    client.post(PAGE, FORM)
    secret = secret_on(client.post(PAGE, FORM))
    ApiToken.objects.update(created_at=F("created_at") - timedelta(minutes=1))
    assert "shown only once" in client.post(PAGE, FORM).text
    assert (ApiToken.objects.count(), me(secret).status_code) == (1, 200)
    after_back = client.post(PAGE, FORM | {"name": "Phone", "reads_trust": "on"})
    assert me(secret_on(after_back)).json()["reads_trust"]


def test_only_its_member_revokes_a_token(alice, bob):
    secret = Caller(alice).secret
    address = f"{PAGE}{ApiToken.objects.get().pk}/revoke/"
    cast.signed_in(bob).post(address)
    assert me(secret).status_code == 200
    cast.signed_in(alice).post(address)
    assert me(secret).status_code == 401


def test_a_password_reset_ends_the_members_tokens(client, alice, bob):
    hers, his = Caller(alice), Caller(bob)
    form = client.get(password_reset_path(alice)).url
    assert hers.get("me").status_code == 200
    client.post(form, dict.fromkeys(["password1", "password2"], "a-new-long-password"))
    assert (hers.get("me").status_code, his.get("me").status_code) == (401, 200)


def test_a_suspension_ends_tokens_for_good(alice, admin):
    secret = Caller(alice).secret
    suspend_member(admin, alice)
    with pytest.raises(CommandError, match="suspended"):
        call_command("make_token", "alice")
    restore_member(admin, alice)
    assert me(secret).status_code == 401


def test_deleting_the_account_ends_its_tokens(alice):
    secret = Caller(alice).secret
    delete_account(alice)
    assert me(secret).status_code == 401
    assert not ApiToken.objects.exists()


def test_tokens_are_limited(alice, monkeypatch):
    monkeypatch.setattr("connect.credentials.MAX_OF_A_KIND", 1)
    Caller(alice)
    with pytest.raises(ValidationError, match="Revoke one"):
        Caller(alice)


def test_the_command_prints_a_token_that_writes_but_reads_no_trust(alice):
    output = io.StringIO()
    call_command("make_token", "Alice", stdout=output)
    shown = me(output.getvalue().split()[-1]).json()
    assert shown.items() >= {("username", "alice"), ("can_write", True), ("reads_trust", False)}
