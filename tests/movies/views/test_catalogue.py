from django_tasks_db.models import DBTaskResult

from movies.models import Catalogue, WikidataLoad
from tests.cast import member, signed_in


def test_only_administrators_come_in(db):
    client = signed_in(member("mo", role="moderator"))
    for address in ("", "load/", "stop/"):
        assert client.post(f"/admin/catalogue/{address}").status_code == 404


def test_wikidata_needs_turning_on_and_a_contact(admin):
    client = signed_in(admin)
    assert client.post("/admin/catalogue/load/").status_code == 400
    assert client.post("/admin/catalogue/", {"uses_wikidata": "on"}).status_code == 400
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
