"""A club's chats on Discord, Slack or ntfy.

The whole club reads a chat. So a message names nobody, and tells only of a night that every member
of the club can open.
"""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Member
from clubs.locks import lock_club
from clubs.models import Announcement, Club, ClubChannel, Guest, Membership, Night
from clubs.permissions import require_membership
from common.site_address import site_address
from notifications.delivery.channels import new_chat, require_administrator, send_test
from notifications.delivery.outbox import queue_chat
from notifications.mail import Sentence
from notifications.models import Channel, Delivery, Fault
from notifications.transports.base import Message
from social.visibility import blocked_ids

MAX_CHATS = 5
FOR_ONE_MEMBER = (Announcement.Kind.YOUR_TURN, Announcement.Kind.ANSWERED)


def chats_of(club_id: int) -> QuerySet[Channel]:
    return Channel.objects.filter(club_link__club=club_id).order_by("pk")


@transaction.atomic
def connect_chat(
    administrator: Member, club: Club, service: str, address: str, access_token: str = ""
) -> Channel:
    """The administrator must belong to the club, or the chat would be their way to read it."""
    channel = new_chat(administrator, service, address, access_token)
    lock_club(club.pk)
    require_membership(administrator, club.pk)
    chats_of(club.pk).filter(address=channel.address).delete()
    if chats_of(club.pk).count() >= MAX_CHATS:
        raise ValidationError(
            ngettext(
                "A club can have %(count)s chat.", "A club can have %(count)s chats.", MAX_CHATS
            )
            % {"count": MAX_CHATS},
            code="too_many_chats",
        )
    channel.save()
    ClubChannel.objects.create(club=club, channel=channel)
    return channel


def disconnect_chat(administrator: Member, channel: Channel) -> None:
    require_administrator(administrator)
    channel.delete()


def send_test_to_chat(administrator: Member, club: Club, channel: Channel) -> None:
    text = _("This is a test. News of the nights of %(club)s will appear here.") % {"club": club}
    link = site_address() + club.get_absolute_url()
    send_test(administrator, channel, Message(club.name, text, link))


def tell_chats(announcement: Announcement) -> None:
    club_id = announcement.night.club_id
    if club_id and announcement.kind not in FOR_ONE_MEMBER:
        working = chats_of(club_id).exclude(fault=Fault.GONE).values_list("pk", flat=True)
        queue_chat(Delivery.Kind.ANNOUNCEMENT, announcement.pk, working)


def write_announcement(delivery: Delivery) -> Message | None:
    """An announcement is deleted when it is replaced, or stops being true."""
    found = Announcement.objects.select_related("night__club", "night__film", "night__host")
    announcement = found.filter(pk=delivery.subject_id).first()
    return chat_message(announcement) if announcement else None


def chat_message(announcement: Announcement) -> Message | None:
    night = announcement.night
    if night.club is None or announcement.kind in FOR_ONE_MEMBER or _is_hidden_from_some(night):
        return None
    template = f"clubs/events/{announcement.kind}.html"
    sentence = Sentence.render(template, subject=announcement, user=None)
    return Message(night.club.name, sentence.text, site_address() + night.get_absolute_url())


def _is_hidden_from_some(night: Night) -> bool:
    """The converse of `Night.objects.visible_to`, for the whole club at once."""
    removed = night.guests.filter(state=Guest.State.REMOVED).values_list("member", flat=True)
    shut_out = {*removed, *(blocked_ids(night.host) if night.host else ())}
    return Membership.objects.filter(club=night.club, member__in=shut_out).exists()
