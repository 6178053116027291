import pytest

from accounts.models import Member, SiteSettings
from accounts.setup import set_up_site, setup_path
from tests.accounts.joining import details
from tests.racing import count_winners


def test_the_link_creates_the_administrator_once(db, client):
    path = setup_path()
    assert path == setup_path()
    assert client.get(path).context["site_form"]["anyone_may_join"].value() is False
    response = client.post(path, details("Ada", club_name="Rex", anyone_may_join="True"))
    assert response.url == "/welcome/"
    assert Member.objects.values_list("username", "role").get() == ("ada", "administrator")
    assert SiteSettings.objects.values_list("club_name", "anyone_may_join").get() == ("Rex", True)
    assert setup_path() is None
    assert client.post(path, details(anyone_may_join="True")).status_code == 404


def test_a_used_link_stays_dead_when_the_site_loses_its_administrator(db, client):
    used = setup_path()
    client.post(used, details(anyone_may_join="False"))
    Member.objects.update(is_active=False)
    assert setup_path() not in (None, used)
    assert client.get(used).status_code == 404


@pytest.mark.parametrize("token", ["0" * 32, "x"])
def test_a_wrong_link_creates_nobody(db, client, token):
    assert client.post(f"/setup/{token}/", details(anyone_may_join="False")).status_code == 404
    assert not Member.objects.exists()


def test_a_mistake_keeps_what_was_typed(db, client):
    response = client.post(setup_path(), details("no spaces", club_name="The Rex"))
    assert response.status_code == 400
    assert "The Rex" in response.text


def test_only_one_of_several_racers_sets_up_the_site(transactional_db):
    token = setup_path().split("/")[2]

    def set_up(name):
        set_up_site(token, Member(username=name), club_name="", anyone_may_join=False)

    assert count_winners(set_up, ["a", "b", "c", "d"]) == Member.objects.count() == 1
