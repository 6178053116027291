"""A web process: waitress, as a worker of gunicorn's master.

waitress does all the waiting on the network in one loop, and gives a thread only a request that
has arrived whole. gunicorn's threaded worker would spend a thread on each slow client, and its
asynchronous one a new database connection on each request.
"""

import resource
import time
from collections.abc import Iterable
from types import FrameType
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from gunicorn.workers.base import Worker
from waitress import create_server, wasyncore

from filmtrust.server.memory import memory_given_back

MEGABYTE = 1024 * 1024

THREADS = 4
CONNECTIONS = 1_000
FILES_PER_CONNECTION = 3  # Its socket, and a long request and answer, which wait on the disk.
SILENT_SECONDS = 60
HEADER_BYTES = 64 * 1024
# Well over the largest upload, so that a file that is too large gets its form's explanation.
BODY_BYTES = 256 * MEGABYTE


class WebProcess(Worker):  # type: ignore[misc]
    server: Any = None

    def run(self) -> None:
        _allow_open_files(CONNECTIONS * (FILES_PER_CONNECTION + 1))
        watched: dict[int, Any] = {}
        self.server = create_server(
            self._respond,
            map=watched,
            sockets=[listener.sock for listener in self.sockets],
            threads=THREADS,
            connection_limit=CONNECTIONS,
            channel_timeout=SILENT_SECONDS,
            cleanup_interval=5,
            max_request_header_size=HEADER_BYTES,
            max_request_body_size=BODY_BYTES,
            recv_bytes=256 * 1024,
            outbuf_high_watermark=BODY_BYTES,  # Past it, a thread would wait for a slow reader.
            clear_untrusted_proxy_headers=False,  # The settings decide which of them count.
            log_socket_errors=False,
            ident="",
        )
        while self.alive:
            self.notify()
            wasyncore.loop(timeout=1, use_poll=True, map=watched, count=1)
        self.server.accepting = False
        deadline = time.monotonic() + self.cfg.graceful_timeout
        while self._is_answering() and time.monotonic() < deadline:
            wasyncore.loop(timeout=0.05, use_poll=True, map=watched, count=1)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        if self.server:
            self.server.pull_trigger()

    def _respond(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        with memory_given_back():
            body = self.wsgi(environ, start)
        if environ["REQUEST_METHOD"] == "HEAD":  # Django and waitress each leave this to the other.
            body.close()
            return []
        return body  # type: ignore[no-any-return]

    def _is_answering(self) -> bool:
        connections = self.server.active_channels.values()
        return any(each.requests or each.total_outbufs_len for each in connections)


def _allow_open_files(count: int) -> None:
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = count if most == resource.RLIM_INFINITY else min(count, most)
    if 0 <= allowed < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
