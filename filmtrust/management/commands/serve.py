import os
import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from accounts.setup import setup_path
from common.site_address import remember_address
from filmtrust.management.base import SiteCommand
from filmtrust.server.processes import Master
from filmtrust.server.startup import compiling_meanwhile, prepare_site, warm_handler

EVERY_ADDRESS = ("0.0.0.0", "::", "")
MAX_WORKERS = 64


class Command(SiteCommand):
    help = "Runs the site with its background worker."
    needs_database = False  # Not until the port is ours: a site may be running on this database.

    def add_arguments(self, parser: ArgumentParser) -> None:
        workers = min(max(os.cpu_count() or 1, 2), 4)
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument(
            "--workers", type=int, default=workers, help="web processes; default: %(default)s"
        )
        parser.add_argument(
            "--demo", action="store_true", help="serve an invented club from a folder of its own"
        )

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if not 1 <= workers <= MAX_WORKERS:
            raise CommandError(f"--workers must be from 1 to {MAX_WORKERS}.")
        with compiling_meanwhile():  # First, or that process would hold the port too.
            listener = _listen(host, port)
            address = settings.SITE_URL
            if settings.DEMO or not address:
                address = self._own_address(host, listener.getsockname()[1])
            prepare_site()
        remember_address(address)
        news = [f"FilmTrust is running at {address}/"]
        if path := setup_path():
            news.append(f"To create its administrator, open {address}{path}")
        Master(warm_handler(), listener, workers, ready=lambda: self._say(*news)).run()

    def _own_address(self, host: str, port: int) -> str:
        """The address that the site listens on, which it then also answers to."""
        if host in EVERY_ADDRESS:
            host = "localhost"
            if not settings.SITE_URL:
                self._say(
                    "The site answers only to “localhost”. To open it to other machines, set "
                    "FILMTRUST_URL to the address that they will use."
                )
        name = f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS.append(name)
        return f"http://{name}:{port}"

    def _say(self, *lines: str) -> None:
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if not 0 <= port <= 65535:
        raise CommandError("--port must be from 0 to 65535.")
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:  # The latter for a name that cannot be encoded.
        reason = str(error.args[-1]).partition(" (while")[0]
        raise CommandError(
            f"Can’t listen on {host}, port {port}: {reason}. Choose another --port or --host."
        ) from error
