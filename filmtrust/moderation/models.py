from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Member
from clubs.models import NightMessage
from movies.models import Comment, Film, Review


class ReportQuerySet(models.QuerySet["Report"]):
    def waiting_for(self, moderator: Member) -> Self:
        """Neither a block nor a suspension hides a report, or the accused could bury it."""
        if not moderator.can_moderate:
            return self.none()
        is_hidden = (
            Q(member=moderator)
            | Q(review__only_me=True)
            | Q(comment__review__only_me=True)
            | Q(member__is_deleted=True)
            | Q(reporter__is_deleted=True)
        )
        return self.exclude(is_hidden)


class Report(models.Model):
    """Asks moderators to look at one thing. It is deleted once they have dealt with it."""

    class Kind(models.TextChoices):
        REVIEW = "review"
        COMMENT = "comment"
        MESSAGE = "message"
        MEMBER = "member"
        FILM = "film"

    MAX_LENGTH = 2_000
    FILM_USE = "none"

    reporter = models.ForeignKey(Member, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=7, choices=Kind)
    # The member is the accused, whatever the kind. A report outlives the words that it is about.
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    review = models.ForeignKey(Review, models.SET_NULL, null=True, related_name="+")
    comment = models.ForeignKey(Comment, models.SET_NULL, null=True, related_name="+")
    message = models.ForeignKey(NightMessage, models.SET_NULL, null=True, related_name="+")
    film = models.ForeignKey(Film, models.CASCADE, null=True, related_name="+")
    text = models.TextField(blank=True, help_text="As it was when reported.")
    reason = models.TextField()
    posted_at = models.DateTimeField(default=timezone.now)

    objects = ReportQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(film__isnull=True, member__isnull=False)
                | Q(film__isnull=False, member__isnull=True),
                name="report_of_member_or_film",
            )
        ]

    def __str__(self) -> str:
        return f"Report by member {self.reporter_id}"


class Action(models.Model):
    """One line of the moderation log. It is erased with the member whom it is about."""

    class Kind(models.TextChoices):
        REMOVE_REVIEW = "remove_review"
        REMOVE_COMMENT = "remove_comment"
        REMOVE_MESSAGE = "remove_message"
        DISMISS = "dismiss"
        SUSPEND = "suspend"
        RESTORE = "restore"
        SET_ROLE = "set_role"
        RESET_LINK = "reset_link"
        RECOVER = "recover"
        MERGE = "merge"
        DELETE_FILM = "delete_film"

    moderator = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=14, choices=Kind)
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    film = models.TextField(blank=True, help_text="Its title at the time.")
    role = models.CharField(max_length=13, blank=True)
    text = models.TextField(blank=True, help_text="What was removed.")
    note = models.TextField(blank=True, help_text="For its author.")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.kind} by member {self.moderator_id}"


class MergedFilm(models.Model):
    """Where the address of a film that was merged away now leads."""

    FILM_USE = "none"

    former_id = models.BigIntegerField(unique=True)
    film = models.ForeignKey(Film, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Film {self.former_id} is now film {self.film_id}"
