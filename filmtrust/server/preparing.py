"""What happens once, before the workers fork, so that they share its memory and start warm."""

import gc

from django.core.handlers.wsgi import WSGIHandler
from django.db import connections
from django.urls import reverse

from filmtrust.database import prepare_database, site_lock
from filmtrust.server.static import collect_static


def prepare_site() -> None:
    prepare_database()
    with site_lock("prepare"):
        collect_static()


def warm_handler() -> WSGIHandler:
    handler = WSGIHandler()
    reverse("home")  # Imports every view.
    connections.close_all()  # A connection must not cross a fork.
    gc.freeze()  # Or the collector would copy the shared pages into each worker.
    return handler
