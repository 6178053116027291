import pytest

from movies.catalogue.sources.service import ServiceError
from movies.catalogue.sources.tmdb import Tmdb
from movies.catalogue.sources.wikidata import Wikidata


@pytest.fixture(params=["TMDB", "Wikidata"])
def service(request, tmdb_on):
    with Tmdb("test-token") if request.param == "TMDB" else Wikidata("club@example.org") as client:
        yield client


@pytest.mark.parametrize(
    ("fault", "reason", "wait"),
    [
        ((429, "<html>Slow down</html>", {"Retry-After": "7"}), "slow down", 7),
        ((429, "", {"Retry-After": "Fri, 01 Jan 2027 00:00:00 GMT"}), "slow down", 60),
        ((429, "", {"Retry-After": "999999"}), "slow down", 3600),
        ((401, "{}", {}), "does not accept", 60),
        ((503, "", {}), "503", 60),
        ((302, "", {"Location": "/elsewhere"}), "302", 60),
        ((200, "", {}), "could not be read", 60),
        ((200, "[]", {}), "could not be read", 60),
        ((200, '{"error": {"code": "maxlag"}}', {}), "could not be read", 60),
        ((200, "{", {"Content-Length": "99"}), "could not be reached", 60),
        ("silent", "too long", 60),
        ("trickle", "too long", 60),
    ],
)
def test_a_failing_service_is_named_and_then_left_alone(service, services, fault, reason, wait):
    services.faults.append(fault)
    if reason == "too long":
        service.background_timeout = 0.2
    for _ in range(2):
        with pytest.raises(ServiceError, match=f"{service.name}.*{reason}") as raised:
            service.search("harbour")
        assert raised.value.wait == pytest.approx(wait, abs=3)
    assert len(services.requests) == 1


def test_an_empty_reply_finds_nothing(service):
    assert service.search("no such film") == []
    assert service.trouble() is None


def test_a_members_failed_search_rests_only_other_members_searches(services):
    services.faults.append((504, "", {}))
    for _ in range(2):
        with Wikidata("a@example.org", for_member=True) as client, pytest.raises(ServiceError):
            client.search("harbour")
    assert len(services.requests) == 1
    with Wikidata("a@example.org") as background:
        assert background.search("jaws")


def test_a_request_to_slow_down_holds_for_everyone(services):
    services.faults.append((429, "", {}))
    with Wikidata("a@example.org", for_member=True) as client, pytest.raises(ServiceError):
        client.search("harbour")
    assert "slow down" in str(Wikidata.trouble())
