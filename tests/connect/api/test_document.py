"""Schemathesis makes calls from the OpenAPI document, and checks each reply against it."""

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.site.api_calls import real_values
from tests.site.scene import Scene
from tests.site.walking import undone

CALLS_OF_EACH = 3
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


@pytest.fixture
def site(db):
    """The whole application, left inside the test's transaction."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield WSGIHandler()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def test_no_call_fails_or_breaks_the_document(site):
    scene = Scene()
    real = {name: values[0] for name, values in real_values(scene).items()} | {"name": "bob"}
    document = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", site)
    operations = [each.ok() for each in document.get_all_operations()]
    succeeded = {each.label for each in operations if 2 in fuzz(each, scene.tokens["alice"], real)}
    assert len(succeeded) > 0.9 * len(operations) > 30


def fuzz(operation, token, real):
    """Returns the first digits of the statuses."""
    statuses = set()

    def call(case):
        # An invented id would nearly always stop at a 404.
        case.path_parameters.update({name: real[name] for name in case.path_parameters})
        with undone():
            response = case.call(headers={"Authorization": f"Bearer {token}"})
        case.validate_response(response, checks=CHECKS)
        statuses.add(response.status_code // 100)

    modes = [schemathesis.GenerationMode.POSITIVE]
    if operation.body:
        modes.append(schemathesis.GenerationMode.NEGATIVE)
    bounded = settings(
        max_examples=CALLS_OF_EACH, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    for mode in modes:
        bounded(given(operation.as_strategy(generation_mode=mode))(lambda case: call(case)))()
    return statuses
