"""Jobs that leave a line in a file each time they start."""

import os
import signal
import time
from pathlib import Path

from django_tasks import task

from common.locks import site_lock
from social.models import Friendship


def _starts(path, name):
    with Path(path).open("a") as file:
        file.write(f"{name}\n")
    return Path(path).read_text().split().count(name)


@task()
def note(path, name):
    _starts(path, name)
    time.sleep(0.1)  # Long enough for another worker to try to take it.
    return name


@task()
def kill_the_worker_once(path):
    if _starts(path, "killer") == 1:
        os.kill(os.getpid(), signal.SIGKILL)


@task()
def break_a_constraint(member, friend):
    Friendship.objects.create(member_id=member, friend_id=friend, trust=31_000 + 337, passed_on=5)


@task()
def wait_at_gate():
    with site_lock("gate"):
        pass
