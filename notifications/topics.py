"""What a member chooses between: the topics of news, and how often each is mailed."""

from django.db import models
from django.utils.translation import gettext_lazy


class Topic(models.TextChoices):
    INVITATIONS = "invitations", gettext_lazy("Invitations to a night or a club")
    CHANGES = "changes", gettext_lazy("A night is moved or called off")
    FILM = "film", gettext_lazy("A night’s vote opens, or its film is settled")
    TOMORROW = "tomorrow", gettext_lazy("A night is tomorrow")
    TURN = "turn", gettext_lazy("It is your turn to pick")
    SCORING = "scoring", gettext_lazy("It is time to score")
    ANSWERS = "answers", gettext_lazy("Who is coming to a night that you host")
    MENTIONS = "mentions", gettext_lazy("You are mentioned or answered")
    COMMENTS = "comments", gettext_lazy("Comments on reviews")
    LIKES = "likes", gettext_lazy("Likes of your reviews")
    FRIENDS = "friends", gettext_lazy("Someone lists you as a friend")
    MODERATION = "moderation", gettext_lazy("Reports and moderation")
    DIGEST = "digest", gettext_lazy("The weekly digest")


class Frequency(models.TextChoices):
    AT_ONCE = "at_once", gettext_lazy("At once")
    WEEKLY = "weekly", gettext_lazy("Weekly")
    NEVER = "never", gettext_lazy("Never")


_NOT_URGENT = (Topic.LIKES, Topic.FRIENDS, Topic.DIGEST)


def default_frequency(topic: str) -> Frequency:
    return Frequency.WEEKLY if topic in _NOT_URGENT else Frequency.AT_ONCE


def frequencies_for(topic: str) -> list[Frequency]:
    """The digest is never sent at once, and a reminder is no use a week later."""
    unfit: dict[str, Frequency] = {
        Topic.DIGEST: Frequency.AT_ONCE,
        Topic.TOMORROW: Frequency.WEEKLY,
    }
    return [frequency for frequency in Frequency if frequency != unfit.get(topic)]
