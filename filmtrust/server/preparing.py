"""What happens once, before the workers fork, so that they share its memory and start warm."""

import gc
import os
import pickletools
from collections import deque
from pathlib import Path

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connections
from django.urls import reverse

from accounts.models import Member
from filmtrust.database import prepare_database, site_lock
from filmtrust.demo.club import populate
from filmtrust.server.static import collect_static
from movies.catalogue.index import current_index
from movies.catalogue.starter import load_starter_films
from recommend import network


def prepare_site() -> None:
    prepare_database()
    with site_lock("prepare"):
        collect_static()
        load_starter_films()
        if settings.DEMO and not Member.objects.exists():
            populate()


def warm_handler() -> WSGIHandler:
    handler = WSGIHandler()
    reverse("home")  # Imports every view.
    _drop_damaged_kernels()
    network.warm_up()
    with current_index():
        pass
    connections.close_all()  # A connection must not cross a fork.
    gc.freeze()  # Or the collector would copy the shared pages into each worker.
    return handler


def _drop_damaged_kernels() -> None:
    """Numba compiles a missing kernel again, but fails for ever on one that it cannot unpickle."""
    for path in Path(os.environ["NUMBA_CACHE_DIR"]).rglob("*.nb[ci]"):
        try:
            with path.open("rb") as file:
                while not file.tell() or file.peek():
                    deque(pickletools.genops(file), maxlen=0)
        except ValueError:
            path.unlink()
