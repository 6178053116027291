"""Clients on a bad line, for a site of `tests.serving`."""

import socket
import time
from contextlib import ExitStack, contextmanager

from tests.serving import upload_request

FORM = b"POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\nCookie: csrftoken=" + b"c" * 32
URLENCODED = b"\r\nContent-Type: application/x-www-form-urlencoded"
# What each sends before it stops.
UNFINISHED = {
    "half a body": FORM + URLENCODED + b"\r\nContent-Length: 1000\r\n\r\nlogin=",
    "half a chunk": FORM + URLENCODED + b"\r\nTransfer-Encoding: chunked\r\n\r\nff\r\nlogin=",
    "half the headers": FORM,
    "nothing": b"",
    "no goodbye": b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n",
}


@contextmanager
def stopped_clients(site, sent, count=100):
    with ExitStack() as stack:
        for _ in range(count):
            stack.enter_context(socket.create_connection(("127.0.0.1", site.port))).sendall(sent)
        yield


def upload_slowly(client, path, content, seconds):
    """Sends a file in a hundred pieces."""
    whole = upload_request(client, path, content)
    body = whole.read()
    size = len(body) // 100 + 1

    def pieces():
        for start in range(0, len(body), size):
            time.sleep(seconds / 100)
            yield body[start : start + size]

    return client.post(path, content=pieces(), headers=whole.headers)
