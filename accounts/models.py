from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone

USERNAME_PATTERN = r"[A-Za-z0-9][A-Za-z0-9_.-]{0,29}"


class Member(AbstractBaseUser):
    class Role(models.TextChoices):
        MEMBER = "member"
        MODERATOR = "moderator"
        ADMINISTRATOR = "administrator"

    # Stored in lower case, so that one plain index keeps names unique whatever their case.
    username = models.CharField(max_length=30, unique=True)
    email = models.EmailField(blank=True, db_index=True)
    display_name = models.CharField(max_length=60, blank=True)
    bio = models.TextField(blank=True)
    is_public = models.BooleanField(default=False)
    time_zone = models.CharField(max_length=64, default="UTC")
    role = models.CharField(max_length=13, choices=Role, default=Role.MEMBER)
    is_active = models.BooleanField(default=True, help_text="False while suspended.")
    joined_at = models.DateTimeField(default=timezone.now)
    notified_at = models.DateTimeField(null=True)
    notifications_read_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[BaseUserManager["Member"]] = BaseUserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(username=Lower("username")), name="member_name_in_lower_case"
            )
        ]

    def __str__(self) -> str:
        return self.display_name or self.username

    def get_absolute_url(self) -> str:
        return reverse("member", args=[self.username])

    @property
    def is_administrator(self) -> bool:
        return self.role == self.Role.ADMINISTRATOR

    @property
    def can_moderate(self) -> bool:
        return self.role in (self.Role.MODERATOR, self.Role.ADMINISTRATOR)

    @property
    def has_unread_notifications(self) -> bool:
        return self.notified_at is not None and self.notified_at > self.notifications_read_at

    def lock(self) -> bool:
        """Makes this member's other writes wait for the transaction. False if suspended or gone."""
        row = Member.objects.select_for_update(no_key=True).filter(pk=self.pk)
        return any(row.values_list("is_active", flat=True))


Viewer = Member | AnonymousUser
