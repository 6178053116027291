"""Every address of the API, filled in with the scene's things. A new parameter is a KeyError."""

import itertools
import re

from connect.api.openapi import openapi_document

QUERIES = ["films?q=jaws", "films?q=ida", "for-you?watchlist=true", "nights?when=past"]
PLAUSIBLE = {
    "stars": 2, "trust": 2, "text": "Overwritten", "title": "Overwritten", "note": "Changed",
    "only_me": True, "answer": "declined",
}  # fmt: skip


def real_values(scene, names=("alice",)):
    owners = [name for name in names if name in scene.lists]
    return {
        "name": names,
        "film_id": [scene.films[0].pk, scene.films[2].pk],
        "kind": ["watchlist", "favourite"],
        "viewing_id": [scene[name].viewings.earliest("pk").pk for name in owners],
        "review_id": [scene.reviews[name].pk for name in owners],
        "list_id": [scene.lists[name].pk for name in owners],
        "night_id": scene.club_life.values("night")["token"],
    }


def api_calls(scene, names=("alice",)):
    """Yields the operation's name, its method, an address, and a body that it would take."""
    document, values = openapi_document(), real_values(scene, names)
    for path, operations in document["paths"].items():
        parameters = re.findall(r"{(\w+)}", path)
        for chosen in itertools.product(*(values[name] for name in parameters)):
            address = path.format(**dict(zip(parameters, chosen, strict=True)))
            for method, operation in operations.items():
                yield f"api:{operation['operationId']}", method, address, _body(operation)


def api_reads(scene, names):
    reads = [(name, url) for name, method, url, _ in api_calls(scene, names) if method == "get"]
    return reads + [("api:query", f"/api/v1/{query}") for query in QUERIES]


def _body(operation):
    shape = re.search(r"schemas/(\w+)", str(operation.get("requestBody")))
    fields = openapi_document()["components"]["schemas"][shape[1]]["properties"] if shape else ()
    return {name: value for name, value in PLAUSIBLE.items() if name in fields}
