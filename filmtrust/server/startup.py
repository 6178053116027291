"""What happens once, before the workers fork, so that they share its memory and start warm."""

import gc
import multiprocessing
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connections
from django.urls import reverse

from accounts.models import Member
from accounts.name_index import load_names
from common.locks import site_lock
from filmtrust.database.connections import require_unicode
from filmtrust.database.upgrades import prepare_database
from filmtrust.demo.club import populate
from filmtrust.moderation.duplicates import merge_sure_duplicates
from filmtrust.server.memory import give_back_memory
from filmtrust.server.static import collect_static
from movies.catalogue.index import current_index
from movies.catalogue.starter import load_starter_films
from movies.models import Film
from recommend import network
from recommend.engine.precompile import compile_kernels


@contextmanager
def compiling_meanwhile() -> Iterator[None]:
    """Fills Numba's cache in another process, as compiling would leave this one 70 MB larger."""
    compiler = multiprocessing.get_context("fork").Process(target=_compile_quietly, daemon=True)
    compiler.start()
    yield
    compiler.join()


def _compile_quietly() -> None:
    with suppress(KeyboardInterrupt):
        compile_kernels()


def prepare_site() -> None:
    prepare_database()
    with site_lock("prepare"):
        if not Film.objects.exists():
            require_unicode()
        load_starter_films()
        merge_sure_duplicates()
        if settings.DEMO and not Member.objects.exists():
            populate()


def warm_handler() -> WSGIHandler:
    collect_static()
    handler = WSGIHandler()
    reverse("home")  # Imports every view.
    network.warm_up()
    with current_index():
        pass
    load_names()
    connections.close_all()  # A connection must not cross a fork.
    give_back_memory()
    gc.freeze()  # Or the collector would copy the shared pages into each worker.
    return handler
