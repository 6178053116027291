"""Run inside an empty site: what each command costs once the program has started (Linux only).

Start-up would hide how a command grows, so each runs in a fork of one warm process.
"""

import io
import multiprocessing
import resource
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from django.core.management import call_command
from django.db import connections
from django.test import Client
from django.urls import reverse

from recommend.engine.precompile import compile_kernels
from recommend.refitting import refit


def measure_commands(folder: str) -> dict[str, tuple[float, float]]:
    """`folder` holds two data sets: `dataset`, and `tiny` to warm up on."""
    reverse("home")  # Imports every view.
    compile_kernels()
    command("evaluate", f"{folder}/tiny")
    connections.close_all()
    actions = {
        "load_dataset": partial(command, "load_dataset", f"{folder}/dataset", "--public"),
        "refit": refit,
        "evaluate": partial(command, "evaluate", f"{folder}/dataset"),
        "export": partial(command, "export_history", "u0", f"{folder}/export.zip"),
        "FOAF": fetch_foaf,
        "backup": partial(command, "backup", f"{folder}/backup"),
    }
    costs = {}
    for name, action in actions.items():
        with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as fork:
            costs[name] = fork.submit(cost, action).result()
    return costs


def command(*arguments: str) -> None:
    call_command(*arguments, stdout=io.StringIO(), stderr=io.StringIO())


def fetch_foaf() -> None:
    assert Client(SERVER_NAME="localhost").get("/members/u0/foaf.rdf").status_code == 200


def cost(action: Callable[[], None]) -> tuple[float, float]:
    """Seconds, and megabytes added to the peak."""
    start, before = time.perf_counter(), peak_megabytes()
    action()
    return time.perf_counter() - start, peak_megabytes() - before


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
