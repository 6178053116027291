"""Turns the OpenAPI document into the rows that its page shows."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from connect.api import ROOT

Json = dict[str, Any]


@dataclass(frozen=True)
class Value:
    name: str
    kind: str  # "integer", "date or null", "Film[]"
    shape: str  # The named shape that `kind` mentions, if any.
    description: str = ""
    is_optional: bool = False


@dataclass(frozen=True)
class Call:
    method: str
    address: str
    summary: str
    description: str
    parameters: list[Value]
    body: list[Value]
    reply: Value | None


def introduction(document: Json) -> str:
    return _unwrapped(document["info"]["description"])


def sections(document: Json) -> list[tuple[str, list[Call]]]:
    found = defaultdict(list)
    for address, operations in document["paths"].items():
        for method, operation in operations.items():
            found[operation["tags"][0]].append(_call(document, method, address, operation))
    return list(found.items())


def shapes(document: Json) -> list[tuple[str, list[Value]]]:
    """Those that calls answer with. A body's fields are listed with its call."""
    return [
        (name, _fields(schema))
        for name, schema in sorted(document["components"]["schemas"].items())
        if "properties" in schema and schema.get("additionalProperties", True)
    ]


def _call(document: Json, method: str, address: str, operation: Json) -> Call:
    body = _content(operation.get("requestBody", {}))
    reply = _content(operation["responses"][min(operation["responses"])])
    return Call(
        method=method.upper(),
        address=address.removeprefix(ROOT),
        summary=operation["summary"],
        description=_unwrapped(operation.get("description", "")),
        parameters=[
            _value(each["name"], each["schema"], is_optional=not each["required"])
            for each in operation["parameters"]
            if each["in"] != "path" or "enum" in each["schema"]
        ],
        body=_fields(document["components"]["schemas"][_kind(body)[1]]) if body else [],
        reply=_value("", reply) if reply else None,
    )


def _unwrapped(markdown: str) -> str:
    """The site's Markdown keeps line breaks, which here come only from the width of the source."""
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in markdown.split("\n\n"))


def _content(message: Json) -> Json:
    schema: Json = message.get("content", {}).get("application/json", {}).get("schema", {})
    return schema


def _fields(schema: Json) -> list[Value]:
    return [
        _value(name, each, is_optional=name not in schema.get("required", ()))
        for name, each in schema["properties"].items()
    ]


def _value(name: str, schema: Json, *, is_optional: bool = False) -> Value:
    return Value(name, *_kind(schema), schema.get("description", ""), is_optional)


def _kind(schema: Json) -> tuple[str, str]:
    if "$ref" in schema:
        shape = schema["$ref"].rpartition("/")[2]
        return shape, shape
    if choices := schema.get("anyOf") or schema.get("allOf"):
        kinds, named = zip(*map(_kind, choices), strict=True)
        return " | ".join(kinds), max(named)
    if "enum" in schema:
        return " | ".join(map(str, schema["enum"])), ""
    if "items" in schema:
        kind, shape = _kind(schema["items"])
        return f"{kind}[]", shape
    return schema.get("format") or schema["type"], ""
