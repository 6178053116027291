"""The OpenAPI document: what django-ninja reads off the routes, and what the gateway adds."""

from functools import cache
from typing import Any

from connect.api import ROOT
from connect.api.shapes import Error
from connect.api.urls import api

INTRODUCTION = """\
Send a token as `Authorization: Bearer TOKEN`. A call sees what its member sees on the site.

**Stars** go from 0.5 to 4, in halves. Text is Markdown, as its author typed it, so escape it before
you show it.

**Lists** come a page at a time. Follow `next` until it is null.

**Retrying is safe.** A repeated `PUT`, `PATCH` or `DELETE` changes nothing more. A `POST` that is
sent again within ten minutes answers with what the first one added. With an `Idempotency-Key`
header of your choosing, that holds for 30 days, and a new key always adds a new entry.

**A failure** has a status of 400 or more and the shape `Error`. Its `code` is for programs, and its
`message` for people. The address of a film that was merged into another redirects there, with 308.
"""
FAILURES = {
    400: "A value is wrong, or the change was refused.",
    401: "The token is missing or revoked.",
    403: "The token lacks a permission.",
    404: "There is no such thing, or the member may not see it.",
    413: "The body is too large.",
    429: "A limit was reached. `Retry-After` gives the seconds to wait.",
}


@cache
def openapi_document() -> dict[str, Any]:
    document = dict(api.get_openapi_schema(path_prefix=ROOT))
    document["info"]["description"] = INTRODUCTION
    document["security"] = [{"token": []}]
    components = document["components"]
    components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    components["schemas"]["Error"] = Error.model_json_schema()
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    components["responses"] = {
        str(status): {"description": meaning, "content": content}
        for status, meaning in FAILURES.items()
    }
    for address, operations in document["paths"].items():
        for operation in operations.values():
            replies = operation["responses"]
            replies |= {status: {"$ref": f"#/components/responses/{status}"} for status in FAILURES}
            if "{film_id}" in address:
                replies[308] = {"description": "The film was merged into another."}
    return document
