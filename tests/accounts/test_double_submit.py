import re
from copy import deepcopy

import pytest
from django.test import Client

from accounts.invitations import invite
from accounts.models import Member
from tests import cast
from tests.accounts.joining import details
from tests.racing import count_winners


def browser(cookies=None):
    client = Client(enforce_csrf_checks=True)
    client.cookies.update(deepcopy(cookies or {}))
    return client


def filled_in(client, address, typed):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(address).text)[1]
    return {"csrfmiddlewaretoken": token, **typed}


def is_signed_in(client):
    return client.get("/settings/").status_code == 200


@pytest.mark.parametrize("first_response_arrives", [True, False])
def test_joining_twice_signs_in_once(alice, first_response_arrives):
    address, first = invite(alice).get_absolute_url(), browser()
    form = filled_in(first, address, details())
    second = first if first_response_arrives else browser(first.cookies)
    assert [client.post(address, form).url for client in (first, second)] == ["/welcome/"] * 2
    assert is_signed_in(second)
    assert Member.objects.count() == 2


def test_taps_at_the_same_moment_all_succeed(transactional_db, alice):
    address, first = invite(alice).get_absolute_url(), browser()
    form = filled_in(first, address, details())
    taps = [browser(first.cookies) for _ in range(4)]
    count_winners(lambda tap: tap.post(address, form), taps)
    assert all(map(is_signed_in, taps))


def test_changing_a_password_twice_keeps_the_member_signed_in(alice):
    address, first = "/accounts/password/change/", browser(cast.signed_in(alice).cookies)
    new = dict.fromkeys(["password1", "password2"], "another-long-one")
    form = filled_in(first, address, {"oldpassword": cast.PASSWORD, **new})
    second = browser(first.cookies)
    assert first.post(address, form).url == second.post(address, form).url
    assert is_signed_in(second)


def test_a_repeat_signs_in_no_other_browser_and_undoes_no_sign_out(alice):
    address, hers, other = "/accounts/login/", browser(), browser()
    form = filled_in(hers, address, {"login": "alice", "password": cast.PASSWORD})
    late = browser(hers.cookies)
    hers.post(address, form)
    other.get(address)
    assert other.post(address, form).status_code == 403
    hers.post("/accounts/logout/", filled_in(hers, "/settings/", {}))
    late.post(address, form)
    assert not any(map(is_signed_in, (hers, other, late)))
