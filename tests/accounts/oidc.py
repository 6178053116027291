"""A real OpenID Connect provider on loopback, and the invented people whom it knows."""

import pytest

PEOPLE = {
    "1": {"preferred_username": "dana", "name": "Dana", "email": "d@example.org"},
    "2": {"email": "alice@example.org", "email_verified": True, "name": ["odd"]},
}


def config(server, **changes):
    url = f"http://127.0.0.1:{server.server_port}"
    client = {"client_id": "films", "secret": "a-client-secret"}
    return {"url": url, "name": "Homelab", "admits": False} | client | changes


@pytest.fixture(scope="module")
def provider_server():
    from oidc_provider_mock import User, run_server_in_thread  # Slow, and few tests need it.

    people = [User(sub=subject, claims=claims) for subject, claims in PEOPLE.items()]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
        with run_server_in_thread(user_claims=people) as server:
            yield server


@pytest.fixture
def provider(provider_server, settings):
    settings.SIGN_ON = config(provider_server)
    return settings.SIGN_ON
