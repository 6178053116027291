from typing import Any

from filmtrust.management.base import SiteCommand
from filmtrust.server.startup import prepare_site
from filmtrust.server.worker import work_until_signalled


class Command(SiteCommand):
    help = "Runs the background worker alone. Use it beside a WSGI server; serve has its own."

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_site()
        self.stdout.write("The background worker is running.")
        self.stdout.flush()
        work_until_signalled()
