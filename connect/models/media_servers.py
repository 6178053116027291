from django.db import models
from django.utils.translation import gettext_lazy

from accounts.models import Member
from connect.models.credential import Credential
from movies.models import Film, Viewing


class MediaServer(Credential):
    """The secret address to which a member's Jellyfin or Plex reports what is played."""

    class Kind(models.TextChoices):
        JELLYFIN = "jellyfin"
        PLEX = "plex"

    class Outcome(models.TextChoices):
        LOGGED = "logged", gettext_lazy("The film was logged.")
        REPEATED = "repeated", gettext_lazy("That viewing had been logged already.")
        UNFINISHED = (
            "unfinished",
            gettext_lazy("It was not the end of a film, so nothing was logged."),
        )
        NOT_A_FILM = "not_a_film", gettext_lazy("It was not a film, so nothing was logged.")
        OTHER_USER = (
            "other_user",
            gettext_lazy("It was another user’s play, so nothing was logged."),
        )
        UNKNOWN_FILM = (
            "unknown_film",
            gettext_lazy("The server had not identified the film, so nothing was logged."),
        )
        UNREADABLE = (
            "unreadable",
            gettext_lazy("The message could not be read. Check the server’s settings."),
        )
        TOO_LARGE = "too_large", gettext_lazy("The message was too large.")

    kind = models.CharField(max_length=8, choices=Kind)
    user_name = models.CharField(max_length=100, help_text="The member’s, on that server.")
    only_me = models.BooleanField(default=True)
    last_outcome = models.CharField(max_length=12, choices=Outcome, blank=True)

    def __str__(self) -> str:
        return f"{self.kind} server of member {self.member_id}"


class Play(models.Model):
    """A film that a server said was finished. It keeps a deleted viewing from coming back."""

    FILM_USE = "none"

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    film = models.ForeignKey(Film, models.CASCADE, related_name="+")
    viewing = models.ForeignKey(Viewing, models.SET_NULL, null=True, related_name="+")
    finished_at = models.DateTimeField()
    asks_for_stars = models.BooleanField(default=True)

    def __str__(self) -> str:
        return f"Play of film {self.film_id} by member {self.member_id}"
