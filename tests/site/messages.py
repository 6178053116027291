"""All that the site could send to a client's member, for `walking.OUTPUTS`."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Member
from clubs.calendars import feed_of
from clubs.chat import chat_message
from clubs.models import Announcement
from filmtrust.home.digest import digest_mail
from notifications.inbox import notifications, visible_event_ids
from notifications.mail import event_mail


def for_members(produce):
    """A member remembers their blocks, so each call reads them afresh."""
    return lambda client: produce(Member.objects.get(pk=client.member.pk)) if client.member else ""


def _text(messages):
    return "\n".join(f"{each.title}\n{each.text}\n{each.link}" for each in messages if each)


@for_members
def mail(member):
    events = [event_mail(member, news) for news in notifications(member, visible_event_ids(member))]
    member.events.update(in_digest=True)
    return _text([*events, digest_mail(member, timezone.localdate() + timedelta(days=2))])


@for_members
def chat(member):
    found = Announcement.objects.filter(night__club__memberships__member=member).order_by("pk")
    return _text(map(chat_message, found.select_related("night__club", "night__host")))


@for_members
def calendar(member):
    return feed_of(member).decode().replace("\r\n ", "")
