import pytest

from accounts.administration import administrators, set_role
from accounts.models import SiteSettings
from tests import cast
from tests.racing import count_winners


def test_the_last_administrator_must_appoint_another_first(admin, alice):
    client = cast.signed_in(admin)
    cast.member("suspended", role="administrator", is_active=False)
    assert "only administrator" in client.post("/admin/members/ada/role/", {"role": "member"}).text
    client.post("/admin/members/alice/role/", {"role": "administrator"})
    assert client.post("/admin/members/ada/role/", {"role": "member"}).url == "/"
    assert list(administrators()) == [alice]


def test_administrators_who_resign_together_leave_one(transactional_db):
    everyone = [cast.member(name, role="administrator") for name in "abcd"]
    assert count_winners(lambda member: set_role(member, "member"), everyone) == 3
    assert administrators().count() == 1


@pytest.mark.parametrize("role", ["member", "moderator"])
@pytest.mark.parametrize("path", ["site/", "members/zoe/role/", "members/zoe/reset/"])
def test_only_administrators_administer(db, role, path):
    client = cast.signed_in(cast.member("zoe", role=role))
    assert client.post(f"/admin/{path}", {"role": "administrator"}).status_code == 404


def test_the_site_is_named_and_opened(admin):
    cast.signed_in(admin).post("/admin/site/", {"club_name": "Rex", "anyone_may_join": "True"})
    site = SiteSettings.current()
    assert (str(site), site.anyone_may_join) == ("Rex", True)


def test_moderators_find_suspended_members(alice):
    gone = cast.member("gone", is_active=False)
    client = cast.signed_in(cast.member("mo", role="moderator"))
    assert list(client.get("/admin/members/?show=suspended").context["page"]) == [gone]
    assert cast.signed_in(alice).get("/admin/members/").status_code == 404
