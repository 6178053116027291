import pytest
from django_tasks_db.models import DBTaskResult

from movies.models import Catalogue, Film, WikidataLoad
from tests.cast import film, member, signed_in
from tests.movies.catalogue.services import V3_KEY


def test_only_administrators_come_in(db):
    client = signed_in(member("mo", role="moderator"))
    for address in ("", "load/", "stop/", "tmdb/off/"):
        assert client.post(f"/admin/catalogue/{address}").status_code == 404


def test_wikidata_needs_turning_on_and_a_contact(admin):
    client = signed_in(admin)
    assert client.post("/admin/catalogue/load/").status_code == 400
    for contact in ("", "me"):
        response = client.post("/admin/catalogue/", {"uses_wikidata": "on", "contact": contact})
        assert (response.status_code, "needs an e-mail address" in response.text) == (400, True)
    assert not Catalogue.current().uses_wikidata


def test_a_load_is_started_in_the_background_and_stopped(admin, services):
    client = signed_in(admin)
    client.post("/admin/catalogue/", {"uses_wikidata": "on", "contact": "club@example.org"})
    for _ in range(2):
        page = client.post("/admin/catalogue/load/", follow=True).text
    assert "Running: 0 films" in page
    assert DBTaskResult.objects.filter(task_path__endswith="load_from_wikidata").count() == 1
    assert services.requests == []
    assert "Resume" in client.post("/admin/catalogue/stop/", follow=True).text
    assert WikidataLoad.objects.get().state == "stopped"


def run_jobs():
    while queued := DBTaskResult.objects.first():
        queued.delete()
        queued.task.call()


@pytest.mark.parametrize("key", [V3_KEY, "test-token"])
def test_tmdb_is_turned_on_and_off_on_the_page(admin, services, key):
    client, _ = signed_in(admin), film("Harbour", 2015)
    page = client.post("/admin/catalogue/", {"token": f" {key} "}, follow=True).text
    assert "TMDB accepts the key" in page
    assert key not in page
    run_jobs()
    response = client.get("/films/")
    assert "image.tmdb.org/t/p/w342/harbour.jpg" in response.text
    assert "not endorsed, certified, or otherwise approved by TMDB" in response.text
    assert "https://image.tmdb.org" in response["Content-Security-Policy"]

    client.post("/admin/catalogue/tmdb/off/", follow=True)
    response = client.get("/films/")
    assert "tmdb" not in (response.text + response["Content-Security-Policy"]).lower()
    run_jobs()
    assert Film.objects.values_list("poster_path", "directors").get() == ("", [])


@pytest.mark.parametrize(
    ("key", "faults", "reason"),
    [
        ("wrong", [], "does not accept that key"),
        ("Bearer test-token", [], "no spaces"),
        ("test-token", [(503, "", {})], "error 503"),
    ],
)
def test_a_key_that_does_not_work_is_refused_at_once(admin, services, key, faults, reason):
    client = signed_in(admin)
    client.post("/admin/catalogue/", {"token": V3_KEY})
    services.faults += faults
    response = client.post("/admin/catalogue/", {"token": key})
    assert (response.status_code, reason in response.text) == (400, True)
    assert Catalogue.current().tmdb_token == V3_KEY
    assert client.post("/admin/catalogue/", {"token": "test-token"}).status_code == 302
