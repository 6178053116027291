import secrets

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from accounts.models import Member

TRUST_VALUES = range(1, 11)


class Friendship(models.Model):
    """`member` lists `friend`. It is one way.

    `trust` is shown to `member` alone, and shapes only their pages. `passed_on` stands in for it
    everywhere else, and is shown to nobody.
    """

    member = models.ForeignKey(Member, models.CASCADE, related_name="friendships", db_index=False)
    friend = models.ForeignKey(Member, models.CASCADE, related_name="listings", db_index=False)
    trust = models.PositiveSmallIntegerField()
    passed_on = models.PositiveSmallIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "friend"], name="friendship_once"),
            models.CheckConstraint(condition=~Q(member=F("friend")), name="friendship_not_self"),
            models.CheckConstraint(condition=Q(trust__range=(1, 10)), name="friendship_trust"),
            models.CheckConstraint(
                condition=Q(passed_on__range=(1, 10)), name="friendship_passed_on"
            ),
        ]
        indexes = [models.Index(fields=["friend", "-created_at"], name="friendship_listings")]

    def __str__(self) -> str:
        return f"{self.member_id} lists {self.friend_id}"


class Block(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(Member, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "blocked"], name="block_once"),
            models.CheckConstraint(condition=~Q(member=F("blocked")), name="block_not_self"),
        ]

    def __str__(self) -> str:
        return f"{self.member_id} blocks {self.blocked_id}"


def new_stamp() -> int:
    return secrets.randbits(63)


class NetworkVersion(models.Model):
    """One row. Its lock makes changes to the network commit in the order of their numbers."""

    number = models.BigIntegerField(default=0)
    # A number comes round again after a rollback or a restore. A stamp names one state for ever.
    stamp = models.BigIntegerField(default=new_stamp)

    def __str__(self) -> str:
        return f"{self.number} {self.stamp}"


class NetworkChange(models.Model):
    """Names an edge that changed. Readers look up its present value, so no copy is kept here."""

    version = models.BigIntegerField(db_index=True)
    follows = models.BigIntegerField(help_text="The stamp of the version before.")
    member_id = models.BigIntegerField()
    friend_id = models.BigIntegerField()

    def __str__(self) -> str:
        return f"{self.version}: {self.member_id} to {self.friend_id}"
