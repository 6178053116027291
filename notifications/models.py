from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Member


class Event(models.Model):
    """One piece of news for one member. It holds no text: that is read from its subject."""

    recipient = models.ForeignKey(Member, models.CASCADE, related_name="events", db_index=False)
    kind = models.CharField(max_length=40, help_text="The name of an `EventKind`.")
    subject_id = models.BigIntegerField(help_text="A row of the kind's model.")
    created_at = models.DateTimeField(default=timezone.now)
    is_read = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["recipient", "-created_at", "-id"], name="event_newest"),
            models.Index(fields=["recipient"], condition=Q(is_read=False), name="event_unread"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} event for member {self.recipient_id}"
