"""The weekly digest: a member's Home, by mail, on their own Monday morning."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from clubs.agenda import nights_of
from common.batching import batched
from filmtrust.home.waiting import waiting_for
from movies.models import Review
from notifications.choices import frequencies
from notifications.delivery.outbox import queue_mail
from notifications.inbox import NEWEST_FIRST, notifications
from notifications.mail import Sentence, keyed, mail_to, render_text, sentence_of, wants
from notifications.models import Delivery
from notifications.topics import Frequency, Topic
from notifications.transports.base import Message

HOUR_SENT = time(8)
WEEK = timedelta(days=7)
LATEST = timedelta(days=2)  # A site that was down for longer waits for the next Monday.
LINES_PER_PART = 10
MOST_NEWS = 30


def queue_digests() -> None:
    """A digest's subject is the number of its Monday, so each member gets each week's once."""
    if not settings.SENDS_MAIL:
        return
    now = timezone.now()
    confirmed = Member.objects.filter(email_state=Member.EmailState.VERIFIED)
    recent = Delivery.objects.filter(kind=Delivery.Kind.DIGEST, created_at__gt=now - WEEK)
    queued = set(recent.values_list("recipient", "subject_id"))
    for members in batched(list(confirmed.values_list("pk", "time_zone")), 500):
        wanted = frequencies(Topic.DIGEST, [pk for pk, _zone in members])
        due = set()
        for pk, zone in members:
            today = now.astimezone(ZoneInfo(zone)).date()
            monday = today - timedelta(days=today.weekday())
            is_time = timedelta() <= now - _morning(monday, zone) < LATEST
            if is_time and wanted.get(pk) == Frequency.WEEKLY:
                due.add((pk, monday.toordinal()))
        queue_mail(Delivery.Kind.DIGEST, sorted(due - queued))


def write_digest(delivery: Delivery) -> Message | None:
    member = delivery.recipient
    assert member
    monday = date.fromordinal(delivery.subject_id)
    message = digest_mail(member, monday) if wants(member, Topic.DIGEST) else None
    return keyed(message, delivery) if message else None


def digest_mail(member: Member, monday: date) -> Message | None:
    """Tells of the week before that Monday's morning. None if there is nothing to tell."""
    start, end = (_morning(day, member.time_zone) for day in (monday - WEEK, monday))
    events = member.events.filter(in_digest=True, is_read=False, created_at__range=(start, end))
    newest = events.order_by(*NEWEST_FIRST).values_list("pk", flat=True)[:MOST_NEWS]
    reviews = Review.objects.visible_to(member).filter(
        member__in=member.friendships.values("friend"),
        imported=False,
        posted_at__range=(start, end),
    )
    reviews = reviews.select_related("member", "film").order_by("-posted_at", "-pk")
    with timezone.override(member.time_zone):
        parts: dict[str, list[object]] = {
            "nights": [*nights_of(member).going_ahead().upcoming()[:LINES_PER_PART]],
            "waiting": [
                Sentence(Sentence.render(each.template, todo=each.subject).text, each.url)
                for each in waiting_for(member)[:LINES_PER_PART]
            ],
            "news": [sentence_of(member, news) for news in notifications(member, list(newest))],
            "reviews": [*reviews[:LINES_PER_PART]],
        }
        if not any(parts.values()):
            return None
        body = render_text("filmtrust/home/digest.txt", user=member, **parts)
    return mail_to(member, Topic.DIGEST, _("Your week"), body)


def _morning(day: date, time_zone: str) -> datetime:
    return datetime.combine(day, HOUR_SENT, ZoneInfo(time_zone))
