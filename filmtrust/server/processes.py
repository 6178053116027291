"""gunicorn's master, which keeps the web processes and the background worker alive."""

import logging
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from filmtrust.server.web import WebProcess
from filmtrust.server.worker import work_until_signalled

logger = logging.getLogger(__name__)

# On SIGTERM. Docker allows ten seconds, and an unfinished job is taken up at the next start.
SECONDS_FOR_REQUESTS = 8
SECONDS_FOR_JOB = 3


class Lifeline:
    """A pipe that the master alone holds open, so that children notice even its SIGKILL."""

    def __init__(self) -> None:
        self.child_end, self.master_end = os.pipe()

    def hold(self) -> None:
        os.close(self.master_end)
        threading.Thread(target=self._die_with_master, daemon=True).start()

    def _die_with_master(self) -> NoReturn:
        os.read(self.child_end, 1)
        os._exit(1)


class Application(BaseApplication):  # type: ignore[misc]
    def __init__(self, handler: WSGIHandler, **options: Any) -> None:
        self.handler, self.options = handler, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIHandler:
        return self.handler


class Master(Arbiter):  # type: ignore[misc]
    def __init__(
        self, handler: WSGIHandler, listener: socket.socket, workers: int, ready: Callable[[], None]
    ) -> None:
        self.lifeline = Lifeline()
        self.job_worker = 0
        self.next_start = 0.0
        application = Application(
            handler,
            bind=f"fd://{listener.detach()}",
            workers=workers,
            worker_class=WebProcess,
            timeout=120,
            graceful_timeout=SECONDS_FOR_REQUESTS,
            control_socket_disable=True,
            worker_tmp_dir=str(settings.DATA_DIR),
            logconfig_dict=settings.LOGGING,
            post_fork=lambda master, worker: self.lifeline.hold(),
            when_ready=lambda master: ready(),
        )
        super().__init__(application)

    def manage_workers(self) -> None:
        """gunicorn calls this every second."""
        super().manage_workers()
        if not self._job_worker_lives() and time.monotonic() >= self.next_start:
            if self.next_start:
                logger.error("The background worker died. Starting another")
            self.next_start = time.monotonic() + 2
            self.job_worker = os.fork() or self._become_job_worker()

    def stop(self, graceful: bool = True) -> None:
        deadline = time.monotonic() + (SECONDS_FOR_JOB if graceful else 0)
        if self._job_worker_lives():
            os.kill(self.job_worker, signal.SIGTERM)
        super().stop(graceful)
        while self._job_worker_lives():
            if time.monotonic() > deadline:
                os.kill(self.job_worker, signal.SIGKILL)
            time.sleep(0.02)

    def handle_hup(self) -> None:
        """Settings come from the environment, so there is nothing to reload: the terminal went."""
        self.handle_term()

    def _job_worker_lives(self) -> bool:
        with suppress(ChildProcessError):  # gunicorn reaps any child.
            if self.job_worker and os.waitpid(self.job_worker, os.WNOHANG)[0] == 0:
                return True
        self.job_worker = 0
        return False

    def _become_job_worker(self) -> NoReturn:
        try:
            self.lifeline.hold()
            for listener in self.LISTENERS:
                listener.close()
            work_until_signalled()
        except Exception:
            logger.exception("The background worker failed")
        finally:
            os._exit(0)
