import pytest
from django.core.cache import cache
from django.core.exceptions import ValidationError

from movies.catalogue.source_settings import choose_sources
from movies.catalogue.wikidata_load import MAX_FAILURES, start_wikidata_load, step_wikidata_load
from movies.models import Film, WikidataLoad

ALL = ["Harbour", "Harbour Lights", "Jaws"]
TIMED_OUT = (504, "", {})


@pytest.fixture(autouse=True)
def _started(wikidata_on):
    start_wikidata_load("club@example.org")


def run(steps=100):
    for _ in range(steps):
        if step_wikidata_load() is None:
            break
        cache.clear()  # As if the wait had passed.
    return WikidataLoad.objects.get().state, sorted(Film.objects.values_list("title", flat=True))


def test_a_slow_query_is_left_until_last_and_asked_in_halves(services):
    services.faults.append(TIMED_OUT)
    assert run(steps=12) == ("running", ["Jaws"])
    assert WikidataLoad.objects.get().postponed == [{"band": [60, 10_000]}, {"band": [40, 60]}]
    assert run() == ("finished", ALL)


def test_a_batch_that_fails_is_read_later(services):
    services.faults += [None, TIMED_OUT]
    assert run() == ("finished", ALL)


def test_it_gives_up_on_a_failing_service_and_loses_nothing(services):
    services.faults += [TIMED_OUT] * MAX_FAILURES
    assert run() == ("stopped", [])
    assert "504" in WikidataLoad.objects.get().error
    start_wikidata_load("club@example.org")
    assert run() == ("finished", ALL)


def test_it_waits_as_often_as_it_is_asked_to_slow_down(services):
    services.faults += [(429, "<html>", {"Retry-After": "5"})] * (MAX_FAILURES + 1)
    assert step_wikidata_load() == 5
    assert step_wikidata_load() == pytest.approx(5, abs=4)
    assert len(services.requests) == 1
    assert run() == ("finished", ALL)


def test_turning_wikidata_off_stops_it(services):
    choose_sources(uses_wikidata=False, contact="")
    assert step_wikidata_load() is None
    assert services.requests == []


@pytest.mark.parametrize("contact", ["", "me", "example.org", "ftp://example.org", "a@b\nc.org"])
def test_a_contact_is_an_address(contact):
    with pytest.raises(ValidationError, match="e-mail address"):
        start_wikidata_load(contact)
    start_wikidata_load("https://films.example.org/about")
