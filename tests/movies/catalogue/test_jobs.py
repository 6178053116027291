from django_tasks_db.models import DBTaskResult

from movies.catalogue.jobs import queue_catalogue_jobs, tend_catalogue
from movies.catalogue.wikidata_load import start_wikidata_load
from movies.models import Film, WikidataLoad
from tests.cast import film


def test_nothing_is_queued_until_a_source_is_on(db):
    tend_catalogue()
    assert not DBTaskResult.objects.exists()


def test_each_job_is_queued_once_and_queues_its_own_next_step(wikidata_on):
    film("Obscure", tmdb_id=4, checked=False)
    start_wikidata_load("club@example.org")
    queue_catalogue_jobs()
    tend_catalogue()
    assert DBTaskResult.objects.count() == 2
    while queued := DBTaskResult.objects.first():
        queued.delete()
        queued.task.call()
    assert WikidataLoad.objects.get().state == "finished"
    assert Film.objects.filter(checked=True).count() == 4
