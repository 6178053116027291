from django.test import Client

from accounts.models import Member


def test_a_real_site_has_no_one_click_sign_in(db):
    Member.objects.create(username="maya")
    client = Client()
    assert client.get("/demo/").status_code == 404
    assert client.post("/demo/", {"name": "maya"}).status_code == 404
    assert "_auth_user_id" not in client.session
