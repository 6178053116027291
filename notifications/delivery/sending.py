"""Sending what is due. No transaction or lock is held while a service is being called."""

import logging
from datetime import timedelta

from django.conf import settings
from django.db import Error
from django.db.models import Q
from django.utils import timezone, translation
from django.utils.module_loading import import_string

from accounts.languages import language_for_mail
from common.backoff import backoff_seconds
from notifications.delivery.outbox import State, fresh
from notifications.models import Channel, Delivery, Fault
from notifications.transports.base import DeliveryError, Message, Transport

logger = logging.getLogger(__name__)

# A claim puts the delivery off for this long, so that it comes up again if its worker dies.
CLAIM = timedelta(minutes=3)
ATTEMPTS_AT_THE_FRONT = 3
# To one member or one chat. The rest wait, and most are replaced by newer news meanwhile.
MOST_PER_HOUR = 30
WAIT_WHEN_FLOODED = timedelta(minutes=10)

# By name, so that a site imports only those that it uses.
TRANSPORTS: dict[str, str] = {
    Channel.Service.MAIL: "notifications.transports.mail.Mail",
    Channel.Service.DISCORD: "notifications.transports.chat.Discord",
    Channel.Service.SLACK: "notifications.transports.chat.Slack",
    Channel.Service.NTFY: "notifications.transports.chat.Ntfy",
}
_IS_MAIL = Q(channel__service=Channel.Service.MAIL)
_ABOUT_ONE_MESSAGE = (Fault.DEFERRED, Fault.REJECTED)


def deliver_next_mail() -> bool:
    return _deliver_next(_IS_MAIL)


def deliver_next_chat() -> bool:
    return _deliver_next(~_IS_MAIL)


def send(channel: Channel, message: Message) -> None:
    """Sends at once, and notes on the channel how that went and when it may be used again."""
    transport: Transport = import_string(TRANSPORTS[channel.service])(channel)
    try:
        transport.send(message)
    except DeliveryError as error:
        logger.warning("Channel %d (%s) failed: %s %d", channel.pk, channel, error, error.status)
        if error.fault not in _ABOUT_ONE_MESSAGE:
            failures = channel.failures + 1
            seconds = backoff_seconds(failures, error.retry_after)
            _rest(channel, seconds, failures=failures, fault=error.fault, status=error.status)
        raise
    _rest(channel, transport.seconds_between_messages, failures=0, fault="", status=0)


def claim_next(among: Q) -> Delivery | None:
    now = timezone.now()
    due = fresh().filter(among, state=State.WAITING, due_at__lte=now, channel__rests_until__lte=now)
    due = due.exclude(channel__fault=Fault.GONE).select_related("channel", "recipient")
    for delivery in due.order_by("pk")[:5]:
        # Of two workers that try this, only one changes the row.
        unclaimed = Delivery.objects.filter(pk=delivery.pk, due_at=delivery.due_at)
        if unclaimed.update(due_at=now + CLAIM):
            return delivery
    return None


def _deliver_next(among: Q) -> bool:
    """False when nothing is due."""
    delivery = claim_next(among)
    if delivery is None:
        return False
    changes = (
        {"due_at": timezone.now() + WAIT_WHEN_FLOODED}
        if _is_flooded(delivery)
        else _attempt(delivery) | {"attempts": delivery.attempts + 1, "tried_at": timezone.now()}
    )
    Delivery.objects.filter(pk=delivery.pk).update(**changes)
    return True


def _attempt(delivery: Delivery) -> dict[str, object]:
    """Returns the fields that change."""
    try:
        with translation.override(language_for_mail(delivery.recipient)):
            message = import_string(settings.MESSAGE_WRITERS[delivery.kind])(delivery)
        if message:
            send(delivery.channel, message)
    except DeliveryError as error:
        is_final = error.fault in (Fault.REJECTED, Fault.GONE)
        # While the channel rests, the delivery keeps its place, unless it may be the trouble.
        steps_aside = error.fault == Fault.DEFERRED or delivery.attempts >= ATTEMPTS_AT_THE_FRONT
        seconds = 2 * backoff_seconds(delivery.attempts + 1) if steps_aside else 0
        return {
            "state": State.FAILED if is_final else State.WAITING,
            "due_at": timezone.now() + timedelta(seconds=seconds),
            "fault": error.fault,
            "status": error.status,
        }
    except Error:  # The database is away. The claim will run out.
        raise
    except Exception:
        logger.exception("Delivery %d could not be made", delivery.pk)
        return {"state": State.FAILED, "fault": Fault.BROKEN, "status": 0}
    return {"state": State.SENT if message else State.SKIPPED, "fault": "", "status": 0}


def _is_flooded(delivery: Delivery) -> bool:
    sent = Delivery.objects.filter(
        channel=delivery.channel_id,
        recipient=delivery.recipient_id,
        state=State.SENT,
        tried_at__gt=timezone.now() - timedelta(hours=1),
    )
    return sent.count() >= MOST_PER_HOUR


def _rest(channel: Channel, seconds: float, **outcome: object) -> None:
    now = timezone.now()
    until = now + timedelta(seconds=seconds)
    Channel.objects.filter(pk=channel.pk).update(tried_at=now, rests_until=until, **outcome)
