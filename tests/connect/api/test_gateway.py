import logging
import subprocess
import sys

import pytest
from django.db import IntegrityError

from common.limits import Limit
from connect.api import gateway
from filmtrust.moderation.merging import merge_films
from movies.models import Film
from tests import cast
from tests.calling import Caller, refusal


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Basic {}", "{}", "Bearer é"])
def test_only_a_bearer_token_signs_in(api, alice, header):
    headers = {"Authorization": header.format(api.secret)}
    response = cast.signed_in(alice).get(f"/api/v1/me?token={api.secret}", headers=headers)
    assert refusal(response) == (401, "no_token")
    assert response["WWW-Authenticate"] == "Bearer"


def test_a_token_opens_no_page_and_sets_no_cookie(api):
    response = api.get("me/")
    assert response.json()["username"] == "alice"
    assert "no-store" in response["Cache-Control"]
    assert not response.cookies
    assert api.client.get("/settings/connections/api/").url.startswith("/accounts/login/")


def test_a_read_only_token_changes_nothing(alice, jaws):
    reader = Caller(alice, can_write=False)
    assert refusal(reader.put(f"films/{jaws.pk}/rating", stars=3)) == (403, "read_only")
    assert reader.get(f"films/{jaws.pk}").json()["mine"]["stars"] is None


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("", (400, "invalid")),
        ("null", (400, "invalid")),
        ("[]", (400, "invalid")),
        ('{"stars": NaN}', (400, "invalid")),
        ('{"stars": 3.3}', (400, "invalid")),
        ('{"stars": 4.5}', (400, "invalid")),
        ('{"stars": true}', (400, "invalid")),
        ('{"stars": 3, "onlyme": true}', (400, "invalid")),
        ('{"stars": 3, "\\ud800": true}', (400, "invalid")),
        ("stars=3", (400, "not_json")),
        (b"\xff\xfe{", (400, "not_json")),
        pytest.param("[" * 100_000, (400, "not_json"), id="deep"),
        pytest.param(" " * 3_000_000, (413, "too_large"), id="large"),
    ],
)
def test_a_bad_body_is_refused_and_changes_nothing(api, alice, jaws, body, expected):
    assert refusal(api.send("PUT", f"films/{jaws.pk}/rating", body)) == expected
    assert not alice.ratings.exists()


def test_a_wrong_value_is_named(api, jaws):
    wrong = api.post(f"films/{jaws.pk}/diary", tags=["fine", 5], watched_on=86400)
    assert wrong.json()["fields"].keys() == {"tags.1", "watched_on"}
    assert api.get("films?page_size=0").json()["fields"].keys() == {"page_size"}
    assert api.get("films?genre=opera&q=%00").json()["fields"].keys() == {"genre", "q"}


def test_every_other_failure_has_the_same_shape(api, jaws, monkeypatch):
    for address in ("nowhere", "films/0", f"films/{'9' * 30}", "films/x"):
        assert refusal(api.get(address)) == (404, "not_found")
    assert refusal(api.post(f"films/{jaws.pk}")) == (405, "wrong_method")
    future = api.post(f"films/{jaws.pk}/diary", watched_on="2999-01-01")
    assert refusal(future) == (400, "date_in_future")
    elsewhere = api.send("GET", "me", headers={"Host": "example.org"})
    assert refusal(elsewhere) == (400, "malformed")
    monkeypatch.setattr(gateway, "WRITES", Limit("changes", 0, 60))
    limited = api.put(f"films/{jaws.pk}/rating", stars=3)
    assert (refusal(limited), limited["Retry-After"]) == ((429, "rate_limited"), "60")


@pytest.mark.parametrize(
    ("error", "expected"),
    [(Film.DoesNotExist, (400, "deleted_meanwhile")), (IntegrityError, (500, "server_error"))],
)
def test_a_write_that_fails_is_answered_in_json(api, jaws, monkeypatch, caplog, error, expected):
    def fail(*arguments, **options):
        raise error

    monkeypatch.setattr("movies.ratings.rate_film", fail)
    api.client.raise_request_exception = False
    with caplog.at_level(logging.ERROR):
        assert refusal(api.put(f"films/{jaws.pk}/rating", stars=3)) == expected
    assert ("IntegrityError" in caplog.text) == (error is IntegrityError)
    assert api.secret not in caplog.text


def test_a_merged_film_redirects_with_its_method(api, jaws):
    duplicate = cast.film("Jaws!", 1975)
    address = f"films/{duplicate.pk}/rating"
    merge_films(duplicate.pk, jaws.pk)
    response = api.put(address, stars=3)
    assert (response.status_code, response.url) == (308, f"/api/v1/films/{jaws.pk}/rating")


def test_the_reference_lists_every_call_for_a_visitor(client, alice):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    page = client.get("/api/v1/", follow=True).text
    assert page.count('class="call"') == sum(map(len, paths.values())) > 30
    assert "forecast_low" in page


def test_a_site_whose_api_is_unused_does_not_load_its_libraries():
    script = (
        "import sys, django; django.setup()\n"
        "from django.test import Client\n"
        "import filmtrust.urls, filmtrust.management.commands.make_token\n"
        "assert Client().get('/api/v1/me', SERVER_NAME='localhost').status_code == 401\n"
        "assert not {'ninja', 'pydantic', 'defusedxml', 'requests', 'jwt'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
