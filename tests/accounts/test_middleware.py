import pytest

from accounts.setup import setup_path


@pytest.mark.parametrize("path", ["/", "/accounts/login/", "/accounts/signup/", "/members/"])
def test_an_empty_site_says_where_to_find_the_link_but_not_what_it_is(db, client, path):
    page = client.get(path, follow=True).text
    assert "isn’t set up yet" in page
    assert setup_path() not in page


@pytest.mark.parametrize("path", ["/healthz", "/static/css/base.css"])
def test_health_and_static_files_are_not_held(db, client, path):
    assert client.get(path).status_code == 200


def test_a_site_with_members_but_no_administrator_is_open(alice, client):
    assert setup_path()
    assert client.get("/accounts/login/").status_code == 200
