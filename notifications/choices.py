"""Members' choices of what is mailed to them, and the link that unsubscribes without signing in."""

from collections.abc import Collection, Mapping

from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from accounts.addresses import verified_addresses
from accounts.models import Member
from notifications.models import MailChoice
from notifications.topics import Frequency, Topic, default_frequency, frequencies_for


def choices_of(member: Member) -> dict[str, str]:
    chosen = dict(member.mail_choices.values_list("topic", "frequency"))
    return {topic: chosen.get(topic, default_frequency(topic)) for topic in Topic.values}


def frequencies(topic: str, member_ids: Collection[int]) -> dict[int, str]:
    """How often each wants the topic. Those without a confirmed address are left out."""
    reachable = verified_addresses(member_ids)
    choices = MailChoice.objects.filter(member__in=reachable, topic=topic)
    chosen = dict(choices.values_list("member", "frequency"))
    return {pk: chosen.get(pk, default_frequency(topic)) for pk in reachable}


@transaction.atomic
def choose_mail(member: Member, choices: Mapping[str, str]) -> None:
    """A topic that is left out stays as it is."""
    member.lock()
    for topic, frequency in choices.items():
        if topic not in Topic.values or frequency not in frequencies_for(topic):
            raise ValidationError(_("That is not one of the choices."), code="unknown_choice")
        member.mail_choices.update_or_create(topic=topic, defaults={"frequency": frequency})


def unsubscribe(member: Member, topics: Collection[str] = tuple(Topic.values)) -> None:
    choose_mail(member, dict.fromkeys(topics, Frequency.NEVER))


def unsubscribe_path(member: Member, topic: str) -> str:
    return reverse("unsubscribe", args=[member.pk, topic, unsubscribe_token(member)])


def unsubscribe_token(member: Member) -> str:
    """It lasts as long as the member keeps the address, and can only turn mail off."""
    return salted_hmac(__name__, f"{member.pk} {member.email}", algorithm="sha256").hexdigest()[:32]


def subscriber(member_id: int, token: str) -> Member | None:
    member = Member.objects.filter(pk=member_id, is_deleted=False).first()
    return member if member and constant_time_compare(token, unsubscribe_token(member)) else None
