"""Fetches each followed feed once an hour, and leaves Letterboxd alone when it is failing."""

from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db.models import Exists, QuerySet
from django.utils import timezone
from django_tasks import task

from common.queues import SLOW
from connect.letterboxd.following import save_new_entries
from connect.models import ConnectionSettings, FollowedDiary
from movies.catalogue.sources.service import Fault, Service, ServiceError
from movies.imports.reading import limits
from movies.imports.reading.history import Answers, Entry, ReadingError
from movies.imports.reading.letterboxd_feed import is_feed
from movies.imports.reading.upload import read_upload
from movies.imports.reasons import Reason

Trouble = FollowedDiary.Trouble

CHECK_EVERY = timedelta(hours=1)
CHECK_UNKNOWN_NAME_EVERY = timedelta(days=1)
CHECKS_A_MINUTE = 10
FEED_LIMITS = replace(limits.IN_A_REQUEST, rows=500, html_parts=50_000)
_TROUBLES = {
    Fault.RATE_LIMITED: Trouble.BUSY,
    Fault.TOO_LARGE: Trouble.UNREADABLE,
    Fault.UNREADABLE: Trouble.UNREADABLE,
}


class Letterboxd(Service):
    name = "Letterboxd"
    seconds_between_requests = 1.0

    def __init__(self) -> None:
        super().__init__({"User-Agent": "FilmTrust (a feed reader)"}, {}, for_member=False)

    def feed(self, name: str) -> bytes | None:
        return self._get_bytes(f"{settings.LETTERBOXD_URL}/{name}/rss/", {}, bytes)


def queue_due_diaries() -> None:
    """A chore. Moving a diary's time is what claims it, so two machines never both fetch it."""
    now = timezone.now()
    due = _followed().filter(due_at__lte=now)
    for diary_id in list(due.order_by("due_at").values_list("pk", flat=True)[:CHECKS_A_MINUTE]):
        claim = FollowedDiary.objects.filter(pk=diary_id, due_at__lte=now)
        if claim.update(due_at=now + CHECK_EVERY):
            check_diary.enqueue(diary_id)


@task(queue_name=SLOW, priority=-5)
def check_diary(diary_id: int) -> None:
    diary = _followed().filter(pk=diary_id).select_related("member").first()
    if diary is None:
        return
    trouble, wait = _read_and_save(diary)
    now = timezone.now()
    FollowedDiary.objects.filter(pk=diary.pk, name=diary.name).update(
        checked_at=now,
        worked_at=diary.worked_at if trouble else now,
        trouble=trouble,
        due_at=now + wait,
    )


def _followed() -> QuerySet[FollowedDiary]:
    is_allowed = Exists(ConnectionSettings.objects.filter(allows_letterboxd=True))
    return FollowedDiary.objects.filter(is_allowed, member__is_active=True).exclude(name="")


def _read_and_save(diary: FollowedDiary) -> tuple[str, timedelta]:
    """What went wrong, if anything, and how long to wait."""
    # Waiting a whole hour would put this diary behind the same failing one every time.
    if rest := Letterboxd.trouble():
        return _TROUBLES.get(rest.fault, Trouble.DOWN), timedelta(seconds=rest.wait)
    try:
        with Letterboxd() as letterboxd:
            feed = letterboxd.feed(diary.name)
        if feed is None:
            return Trouble.UNKNOWN, CHECK_UNKNOWN_NAME_EVERY
        now = timezone.localtime(timezone=ZoneInfo(diary.member.time_zone))
        entries = _entries(feed, now)
    except ServiceError as error:
        return _TROUBLES.get(error.fault, Trouble.DOWN), CHECK_EVERY
    except ReadingError:
        return Trouble.UNREADABLE, CHECK_EVERY
    save_new_entries(diary.member, diary.name, entries, now)
    return "", CHECK_EVERY


def _entries(feed: bytes, now: datetime) -> list[Entry]:
    if not is_feed(feed[:2_000].decode("utf-8-sig", errors="replace")):
        raise ReadingError(Reason.NOT_A_FEED)
    try:
        return read_upload("feed", feed, Answers(), now, FEED_LIMITS).entries
    except ReadingError as error:
        if error.reason == Reason.NO_ROWS:  # The diary is empty.
            return []
        raise
