from urllib.parse import urlsplit

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts.models import Member
from notifications.topics import Frequency, Topic


class Event(models.Model):
    """One piece of news for one member. It holds no text: that is read from its subject."""

    recipient = models.ForeignKey(Member, models.CASCADE, related_name="events", db_index=False)
    kind = models.CharField(max_length=40, help_text="The name of an `EventKind`.")
    subject_id = models.BigIntegerField(help_text="A row of the kind's model.")
    created_at = models.DateTimeField(default=timezone.now)
    is_read = models.BooleanField(default=False)
    in_digest = models.BooleanField(default=False, db_default=False)

    class Meta:
        indexes = [
            models.Index(fields=["recipient", "-created_at", "-id"], name="event_newest"),
            models.Index(fields=["recipient"], condition=Q(is_read=False), name="event_unread"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} event for member {self.recipient_id}"


class MailChoice(models.Model):
    """Without a row, a topic has its default."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="mail_choices", db_index=False)
    topic = models.CharField(max_length=20, choices=Topic.choices)
    frequency = models.CharField(max_length=7, choices=Frequency.choices)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "topic"], name="mail_choice_once")]

    def __str__(self) -> str:
        return f"Member {self.member_id} has {self.topic} mailed {self.frequency}"


class Fault(models.TextChoices):
    """A code is all that is kept of a failure. The service's own words could quote a secret."""

    SLOW = "slow", gettext_lazy("The service took too long to answer.")
    UNREACHABLE = "unreachable", gettext_lazy("The service could not be reached.")
    INSECURE = (
        "insecure",
        gettext_lazy("The service offered no encryption, or its certificate is not trusted."),
    )
    RATE_LIMITED = "rate_limited", gettext_lazy("The service asked this site to slow down.")
    REFUSED = (
        "refused",
        gettext_lazy("The service does not accept this site’s password, token or sender."),
    )
    GONE = "gone", gettext_lazy("The service says that this address does not exist.")
    ERROR = "error", gettext_lazy("The service answered with an error.")
    DEFERRED = "deferred", gettext_lazy("The service could not take this message yet.")
    REJECTED = "rejected", gettext_lazy("The service rejected this message or its recipient.")
    EXPIRED = "expired", gettext_lazy("It waited too long to be worth sending.")
    BROKEN = "broken", gettext_lazy("The site could not write this message. The log says why.")


class Outcome(models.Model):
    """How the last attempt went."""

    fault = models.CharField(max_length=12, choices=Fault.choices, blank=True)
    status = models.PositiveSmallIntegerField(default=0, help_text="The SMTP or HTTP code, if any.")
    tried_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True


class Channel(Outcome):
    """A way out of the site: its mail server, or one chat. A failing channel rests as a whole."""

    class Service(models.TextChoices):
        MAIL = "mail", gettext_lazy("Mail")
        DISCORD = "discord", "Discord"
        SLACK = "slack", "Slack"
        NTFY = "ntfy", "ntfy"

    service = models.CharField(max_length=7, choices=Service.choices)
    address = models.CharField(max_length=500, blank=True, help_text="A secret. Mail has none.")
    access_token = models.CharField(max_length=200, blank=True, help_text="For ntfy.")
    failures = models.PositiveIntegerField(default=0, help_text="In a row.")
    rests_until = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["service"], condition=Q(service="mail"), name="one_mail_channel"
            )
        ]

    def __str__(self) -> str:
        return self.get_service_display()

    @property
    def host(self) -> str:
        """The only part of the address that is ever shown."""
        return urlsplit(self.address).hostname or ""

    @property
    def is_stopped(self) -> bool:
        """Nothing but a test is sent to an address that has gone."""
        return self.fault == Fault.GONE


class Delivery(Outcome):
    """One message on its way. It is written only when it is sent, from what is true by then."""

    class Kind(models.TextChoices):
        """The `MESSAGE_WRITERS` setting names the function that writes each."""

        EVENT = "event"
        DIGEST = "digest"
        ANNOUNCEMENT = "announcement"

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        SKIPPED = "skipped"  # There was nothing left to say.
        FAILED = "failed"

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="deliveries")
    recipient = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    kind = models.CharField(max_length=12, choices=Kind.choices)
    subject_id = models.BigIntegerField(help_text="The event, the announcement or the week.")
    state = models.CharField(max_length=7, choices=State.choices, default=State.WAITING)
    attempts = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["state", "due_at"], name="delivery_due")]

    def __str__(self) -> str:
        return f"Delivery of {self.kind} {self.subject_id} by channel {self.channel_id}"
