"""What an administrator does with channels: adding a chat, testing one, and trying again."""

import re
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Member
from common.limits import TEST_MESSAGES
from common.validation import TextRule
from notifications.delivery.outbox import State, fresh
from notifications.delivery.sending import send
from notifications.models import Channel, Delivery, Fault
from notifications.transports.base import DeliveryError, Message

Service = Channel.Service

CHAT_SERVICES = [service for service in Service if service != Service.MAIL]
ADDRESS = TextRule(gettext_lazy("An address"), 500, required=True, one_line=True)
ACCESS_TOKEN = TextRule(gettext_lazy("An access token"), 200, one_line=True)


class _WebAddress(URLValidator):
    """Also takes a name without dots, which is how one container reaches another."""

    regex = re.compile(r"\Ahttps?://[!-~]+\Z")


def new_chat(administrator: Member, service: str, address: str, access_token: str = "") -> Channel:
    """Checked, and not yet saved."""
    require_administrator(administrator)
    if settings.DEMO:  # Anyone can be its administrator.
        raise ValidationError(_("The demo sends no messages."), code="demo")
    if service not in CHAT_SERVICES:
        raise ValidationError(_("Choose Discord, Slack or ntfy."), code="unknown_service")
    address, access_token = ADDRESS.clean(address), ACCESS_TOKEN.clean(access_token)
    _WebAddress(["http", "https"], message=_("Paste the whole address, from https:// on."))(address)
    if not urlsplit(address).path.strip("/"):
        raise ValidationError(
            _("That is only a server. Paste the address of the webhook or the topic."),
            code="no_path",
        )
    if access_token and not (service == Service.NTFY and re.fullmatch(r"[!-~]+", access_token)):
        raise ValidationError(
            _("An access token is only for ntfy, and has no spaces or accents."), code="bad_token"
        )
    return Channel(service=service, address=address, access_token=access_token)


def send_test(administrator: Member, channel: Channel, message: Message) -> None:
    """Sends at once, so that the page can say how it went. A success ends the channel's rest."""
    require_administrator(administrator)
    TEST_MESSAGES.enforce(administrator)
    try:
        send(channel, message)
    except DeliveryError as error:
        raise ValidationError(error.fault.label, code=error.fault.value) from None


@transaction.atomic
def retry_now(administrator: Member) -> None:
    """Ends every rest, and queues again the failures that are still news."""
    require_administrator(administrator)
    now = timezone.now()
    Channel.objects.update(rests_until=now)
    fresh().filter(state=State.FAILED).update(state=State.WAITING, due_at=now)


def failing_channels() -> QuerySet[Channel]:
    """Those that have stopped, or have failed too often for it to be a hiccup."""
    channels = Channel.objects.filter(failures__gte=3) | Channel.objects.filter(fault=Fault.GONE)
    return channels if settings.SENDS_MAIL else channels.exclude(service=Service.MAIL)


def troubled_deliveries() -> QuerySet[Delivery]:
    return Delivery.objects.exclude(fault="").select_related("channel", "recipient").order_by("-pk")


def require_administrator(member: Member) -> None:
    if not member.is_administrator:
        raise ValidationError(_("Only an administrator can do that."), code="not_administrator")
