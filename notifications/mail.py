"""Writing mail. It says what the bell says, as plain text, to a reader who may still see it."""

import html
import re
from dataclasses import dataclass, replace
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.formats import get_format
from django.utils.html import strip_tags
from django.utils.text import Truncator

from accounts.models import Member, SiteSettings
from common.site_address import site_address
from notifications.choices import frequencies, unsubscribe_path
from notifications.inbox import Notification, notifications
from notifications.models import Delivery
from notifications.topics import Frequency
from notifications.transports.base import Message

LONGEST_SUBJECT = 140
_QUOTATION = re.compile(r"<q\b[^>]*>(.*?)</q>", re.DOTALL)
_BREAKING_SPACE = re.compile(r"[^\S\u00a0]+")


@dataclass(frozen=True)
class Sentence:
    """One of the site's sentences, without its HTML."""

    text: str
    path: str  # Where its last link leads.

    @classmethod
    def render(cls, template: str, **context: Any) -> "Sentence":
        # Members' text is escaped, so every tag here is the template's own.
        markup = render_to_string(template, context)
        quoted = _QUOTATION.sub(lambda found: get_format("QUOTATION").format(found[1]), markup)
        text = html.unescape(strip_tags(quoted))
        paths = re.findall(r'<a href="(/[^"]*)"', markup) or [reverse("notifications")]
        return cls(_BREAKING_SPACE.sub(" ", text).strip(), html.unescape(paths[-1]))


def write_event(delivery: Delivery) -> Message | None:
    member = delivery.recipient
    assert member
    for news in notifications(member, [delivery.subject_id]):
        if wants(member, news.kind.topic):
            return keyed(event_mail(member, news), delivery)
    return None


def wants(member: Member, topic: str) -> bool:
    """Asked again at sending: the member may have unsubscribed, or changed their address."""
    return frequencies(topic, [member.pk]).get(member.pk, Frequency.NEVER) != Frequency.NEVER


def event_mail(member: Member, news: Notification) -> Message:
    with timezone.override(member.time_zone):
        sentence = sentence_of(member, news)
        details = site_address() + sentence.path
        if news.kind.mail_details:
            details = render_text(news.kind.mail_details, subject=news.subject, user=member)
    return mail_to(member, news.kind.topic, sentence.text, f"{sentence.text}\n\n{details}")


def sentence_of(member: Member, news: Notification) -> Sentence:
    return Sentence.render(news.kind.template, subject=news.subject, user=member)


def mail_to(member: Member, topic: str, subject: str, body: str) -> Message:
    site, link = SiteSettings.current(), site_address() + unsubscribe_path(member, topic)
    footer = render_text("notifications/mail/footer.txt", site=site, link=link)
    return Message(
        title=f"[{site}] {Truncator(subject).chars(LONGEST_SUBJECT)}",
        text=f"{body}\n\n-- \n{footer}\n",
        to=member.email,
        unsubscribe_link=link,
    )


def keyed(message: Message, delivery: Delivery) -> Message:
    key = salted_hmac(__name__, f"{delivery.pk} {delivery.created_at}", algorithm="sha256")
    return replace(message, key=key.hexdigest()[:32])


def render_text(template: str, **context: Any) -> str:
    """For a template that turns escaping off. `origin` makes its links absolute."""
    return render_to_string(template, {"origin": site_address(), **context}).strip()
