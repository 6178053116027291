"""What a member chooses between: the topics of news, and how often each is mailed."""

from django.db import models


class Topic(models.TextChoices):
    INVITATIONS = "invitations", "Invitations to a night or a club"
    CHANGES = "changes", "A night is moved or called off"
    FILM = "film", "A night’s vote opens, or its film is settled"
    TOMORROW = "tomorrow", "A night is tomorrow"
    TURN = "turn", "It is your turn to pick"
    SCORING = "scoring", "It is time to score"
    ANSWERS = "answers", "Who is coming to a night that you host"
    MENTIONS = "mentions", "You are mentioned or answered"
    COMMENTS = "comments", "Comments on reviews"
    LIKES = "likes", "Likes of your reviews"
    FRIENDS = "friends", "Someone lists you as a friend"
    MODERATION = "moderation", "Reports and moderation"
    DIGEST = "digest", "The weekly digest"


class Frequency(models.TextChoices):
    AT_ONCE = "at_once", "At once"
    WEEKLY = "weekly", "Weekly"
    NEVER = "never", "Never"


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
