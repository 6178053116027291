"""Calling the API as a program would."""

import json

from django.test import Client

from connect.tokens import create_token


class Caller:
    """`caller.put("films/1/rating", stars=3)` sends its keywords as JSON."""

    def __init__(self, member, *, can_write=True, reads_trust=False):
        self.secret = create_token(member, "Tests", can_write=can_write, reads_trust=reads_trust)
        bearer = {"Authorization": f"Bearer {self.secret}"}
        self.client = Client(enforce_csrf_checks=True, headers=bearer)

    def send(self, method, address, body="", headers=None):
        body = body if isinstance(body, str | bytes) else json.dumps(body)
        address = f"/api/v1/{address}"
        return self.client.generic(method, address, body, "application/json", headers=headers)

    def get(self, address):
        return self.send("GET", address)

    def items(self, address):
        return self.get(address).json()["items"]

    def post(self, address, key=None, **fields):
        return self.send("POST", address, fields, key and {"Idempotency-Key": key})

    def put(self, address, **fields):
        return self.send("PUT", address, fields or "")

    def patch(self, address, **fields):
        return self.send("PATCH", address, fields)

    def delete(self, address):
        return self.send("DELETE", address)


def refusal(response):
    """Also checks that the failure has the one shape."""
    assert response.json().keys() == {"code", "message", "fields"}
    return response.status_code, response.json()["code"]
