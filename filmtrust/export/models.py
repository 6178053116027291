from datetime import timedelta

from django.db import models
from django.utils import timezone

from accounts.models import Member

STALLED_AFTER = timedelta(minutes=15)


class Export(models.Model):
    """A large export that a job builds. In the database because machines share nothing else."""

    class State(models.TextChoices):
        BUILDING = "building"
        READY = "ready"
        FAILED = "failed"

    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    requested_at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=8, choices=State, default=State.BUILDING)
    content = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return f"Export of member {self.member_id}"

    @property
    def is_stalled(self) -> bool:
        waited = timezone.now() - self.requested_at
        return self.state == self.State.BUILDING and waited > STALLED_AFTER
