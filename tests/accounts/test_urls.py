"""allauth's own pages, in our layout."""

import re

import pytest
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret

from tests import cast

PAGES = [
    "logout/",
    "reauthenticate/",
    "email/",
    "password/change/",
    "password/reset/",
    "password/reset/key/1-wrong/",
    "password/reset/key/done/",
    "2fa/",
    "2fa/reauthenticate/",
    "2fa/totp/deactivate/",
    "2fa/recovery-codes/",
    "2fa/recovery-codes/generate/",
    "2fa/webauthn/",
    "2fa/webauthn/add/",
]


@pytest.fixture
def confirmed(alice):
    TOTP.activate(alice, generate_totp_secret())
    RecoveryCodes.activate(alice)
    client = cast.signed_in(alice)
    client.post("/accounts/reauthenticate/", {"password": cast.PASSWORD})
    return client


def test_each_page_has_one_heading_and_nothing_that_the_csp_forbids(confirmed):
    for path in PAGES:
        response = confirmed.get(f"/accounts/{path}")
        assert (path, response.status_code, response.text.count("<h1")) == (path, 200, 1)
        assert not re.search(r" style=|<style|<script>", response.text), path


@pytest.mark.parametrize(
    "credential",
    ["", "x", "1", "[1]", '{"id": 1}', '{"response": {}}', "9" * 5000, "[" * 5000],
    ids=lambda text: text[:20],
)
def test_a_malformed_passkey_is_refused(confirmed, client, credential):
    typed = {"credential": credential}
    assert confirmed.post("/accounts/2fa/webauthn/add/", typed).status_code == 200
    assert client.post("/accounts/2fa/webauthn/login/", typed).url == "/accounts/login/"
    assert confirmed.post("/accounts/2fa/webauthn/reauthenticate/", typed).status_code == 302
