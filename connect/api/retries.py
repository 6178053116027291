"""Makes a repeated POST add nothing (idempotency keys)."""

import hashlib
from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.submissions import added_before, remember
from connect.api.gateway import ApiRequest
from connect.api.shapes import Body
from movies.models import Entry

E = TypeVar("E", bound=Entry)

HEADER = "Idempotency-Key"
WITHOUT_A_KEY = timedelta(minutes=10)
# For the `openapi_extra` of a route that calls `add_once`.
TAKES_A_KEY = {
    "parameters": [
        {
            "name": HEADER,
            "in": "header",
            "required": False,
            "schema": {"type": "string", "description": "A header. Repeat it when you retry."},
        }
    ]
}


@transaction.atomic
def add_once(
    request: ApiRequest, sent: Body, rows: QuerySet[E], add: Callable[[], E], **unedited: Any
) -> E:
    """The row that the same call added before, or else a new one.

    With no key, the same call may be a new wish. It is taken for a retry only while the row is
    recent and still matches `unedited`.
    """
    member, key = request.user, request.headers.get(HEADER, "")
    member.lock()
    call = _digest(key, request.path.removesuffix("/"), sent.model_dump_json(exclude_unset=True))
    recent = rows.filter(posted_at__gt=timezone.now() - WITHOUT_A_KEY, **unedited)
    if earlier := added_before(member, call, rows if key else recent):
        return earlier
    key_alone = key and _digest(key)
    if added_before(member, key_alone, rows):
        message = f"That {HEADER} was used for a different request."
        raise ValidationError(message, code="key_reused")
    return remember(member, call, remember(member, key_alone, add()))


def _digest(*parts: str) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()
