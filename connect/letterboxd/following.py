"""Starting and stopping, and saving what is new in a feed."""

import re
from dataclasses import replace
from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import Member
from common.limits import HOUR, Limit
from connect.models import ConnectionSettings, FollowedDiary
from movies.imports.corrections import follow_corrections
from movies.imports.jobs import add_to_import
from movies.imports.reading.history import Entry, History, Kind
from movies.imports.reading.letterboxd_feed import FEED
from movies.imports.scores import DEFAULT_MAPPING
from movies.models import Import

NAME = re.compile(r"(?:(?:https?://)?(?:www\.)?letterboxd\.com/|@)?([a-z0-9_]{2,30})(?:/[\w/]*)?")
FOLLOWS = Limit(gettext_noop("changes of Letterboxd name"), 10, HOUR, cache="default")
PARTS_REMEMBERED = 3_000  # A feed has at most 150.


def allow_letterboxd(*, allowed: bool) -> None:
    ConnectionSettings.objects.update_or_create(pk=1, defaults={"allows_letterboxd": allowed})


def followed_diary(member: Member) -> FollowedDiary | None:
    return FollowedDiary.objects.filter(member=member).exclude(name="").first()


def clean_name(typed: str) -> str:
    """Takes the address of the profile too."""
    if found := NAME.fullmatch(typed.strip().lower()):
        return found[1]
    raise ValidationError(
        _(
            "A Letterboxd name has only letters, digits and _. It follows letterboxd.com/ in the "
            "address of your profile."
        ),
        code="invalid_letterboxd_name",
    )


@transaction.atomic
def follow_diary(member: Member, name: str) -> None:
    name = clean_name(name)
    if not ConnectionSettings.current().allows_letterboxd:
        raise ValidationError(_("An administrator must allow this first."), code="not_allowed")
    member.lock()
    if FollowedDiary.objects.filter(member=member, name=name, trouble="").exists():
        return
    FOLLOWS.enforce(member)
    fresh = {"due_at": timezone.now(), "checked_at": None, "worked_at": None, "trouble": ""}
    FollowedDiary.objects.update_or_create(member=member, defaults={"name": name, **fresh})


@transaction.atomic
def stop_following(member: Member) -> None:
    member.lock()
    FollowedDiary.objects.filter(member=member).update(name="")


@transaction.atomic
def save_new_entries(member: Member, name: str, entries: list[Entry], now: datetime) -> None:
    """Each viewing, rating and review is added once, so what is deleted here never comes back."""
    diary = followed_diary(member) if member.lock() else None
    if diary is None or diary.name != name:  # It changed while the feed was on its way.
        return
    # An entry dated tomorrow in the member's time zone here waits for that day.
    ready = [each for each in entries if not each.watched_on or each.watched_on <= now.date()]
    if diary.job and diary.job.state == Import.State.DONE:
        follow_corrections(diary.job, ready)
    seen = set(diary.seen)
    if not (new := [entry for entry in ready if _part(entry) not in seen]):
        return
    # Earlier viewings of that film and day are sent again. A late review needs its viewing, and a
    # second viewing would otherwise be taken for the first.
    days = {(entry.film, entry.watched_on) for entry in new if entry.kind is not Kind.RATING}
    batch = [
        replace(entry, when=min(entry.when or now, now))
        for entry in ready
        if _part(entry) not in seen
        or (entry.kind is Kind.VIEWING and (entry.film, entry.watched_on) in days)
    ]
    diary.job = _open_import(member, diary)
    add_to_import(diary.job, History(entries=batch))
    diary.seen = [*diary.seen, *map(_part, new)][-PARTS_REMEMBERED:]
    diary.save(update_fields=["job", "seen"])


def _part(entry: Entry) -> str:
    """A feed's entry has up to three parts: a viewing, a rating and a review."""
    return f"{entry.kind} {entry.link}"


def _open_import(member: Member, diary: FollowedDiary) -> Import:
    """One import gathers all that arrives, so it has a report, a choice of films, and Undo."""
    file_name = f"letterboxd.com/{diary.name}"
    finished = member.imports.filter(state=Import.State.DONE)
    if job := finished.filter(pk__in=[diary.job_id], file_name=file_name).first():
        return job
    # Stars convert as in the member's last ZIP, or the two would disagree.
    last = finished.filter(source__startswith="Letterboxd").order_by("-pk").first()
    return member.imports.create(
        file_name=file_name,
        source=FEED.source,
        state=Import.State.DONE,
        is_followed=True,
        time_zone=member.time_zone,
        mapping=last.mapping if last else list(DEFAULT_MAPPING),
    )
