import threading
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.management.commands import runserver
from django.core.management import CommandParser

from accounts.setup import setup_path
from filmtrust.server.startup import prepare_site
from filmtrust.server.worker import start_threads


class Command(runserver.Command):
    help = "For contributors: runs the site with debug pages, and reloads it as the code changes."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.allow_abbrev = False  # `management.dispatch` looks for --demo in full.
        parser.add_argument("--demo", action="store_true", help="Serve the invented club.")

    def inner_run(self, *args: Any, **options: Any) -> None:
        settings.STATIC_ROOT.mkdir(exist_ok=True)  # WhiteNoise warns if it is missing.
        prepare_site()
        if path := setup_path():
            self.stdout.write(f"To create the site's administrator, open {path} on it.")
            self.stdout.flush()
        start_threads(threading.Event())
        super().inner_run(*args, **options)
