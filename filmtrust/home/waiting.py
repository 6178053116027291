"""What waits for a member, on Home and in the digest. To add to it, add a function to `SOURCES`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date

from django.urls import reverse

from accounts.models import Member
from clubs import agenda
from connect.media_servers.plays import plays_to_rate
from notifications.delivery.channels import failing_channels


@dataclass(frozen=True)
class Waiting:
    """Its templates get the subject as `todo`."""

    template: str  # One sentence, with no link.
    url: str
    subject: object = None
    day: date | None = None
    controls: str = ""  # A template of buttons, with which it can be done without leaving Home.


def _for_nights(member: Member) -> Iterable[Waiting]:
    for todo in agenda.waiting_for(member):
        day = todo.night.date if todo.night else None
        yield Waiting("clubs/components/todo.html", todo.get_absolute_url(), todo, day)


def _for_finished_films(member: Member) -> Iterable[Waiting]:
    for play in plays_to_rate(member):
        url = play.film.get_absolute_url()
        yield Waiting("connect/play.html", url, play, controls="connect/play_stars.html")


def _for_administrators(member: Member) -> Iterable[Waiting]:
    if member.is_administrator and failing_channels().exists():
        yield Waiting("filmtrust/home/delivery_failing.html", reverse("admin-delivery"))


SOURCES: list[Callable[[Member], Iterable[Waiting]]] = [
    _for_nights,
    _for_finished_films,
    _for_administrators,
]


def waiting_for(member: Member) -> list[Waiting]:
    return [waiting for source in SOURCES for waiting in source(member)]
