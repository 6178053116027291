from typing import Self

from django.db import models
from django.utils.translation import pgettext_lazy


class Catalogue(models.Model):
    """The administrator's choices about outside sources. There is one row."""

    MAX_CONTACT_LENGTH = 200
    MAX_TOKEN_LENGTH = 600

    starter_edition = models.PositiveSmallIntegerField(
        default=0, help_text="The last edition of the starter films that the site was offered."
    )
    uses_wikidata = models.BooleanField(default=False)
    contact = models.CharField(
        max_length=MAX_CONTACT_LENGTH, blank=True, help_text="Sent to Wikidata."
    )
    tmdb_token = models.CharField(max_length=MAX_TOKEN_LENGTH, blank=True, help_text="A secret.")

    def __str__(self) -> str:
        return "The catalogue"

    @classmethod
    def current(cls) -> Self:
        return cls.objects.first() or cls(pk=1)

    @classmethod
    def lock(cls) -> Self:
        """Makes every other writer of films wait for this transaction."""
        return cls.objects.select_for_update().get_or_create(pk=1)[0]


class WikidataLoad(models.Model):
    """How far a load has come, so that any process can take its next step. There is at most one."""

    class State(models.TextChoices):
        RUNNING = "running", pgettext_lazy("state of a load", "Running")
        STOPPED = "stopped", pgettext_lazy("state of a load", "Stopped")
        FINISHED = "finished", pgettext_lazy("state of a load", "Finished")

    state = models.CharField(max_length=8, choices=State, default=State.RUNNING)
    bands_listed = models.PositiveSmallIntegerField(default=0)
    waiting = models.JSONField(default=list, help_text="Items that are listed but not yet read.")
    postponed = models.JSONField(default=list, help_text="Steps that failed, to try again last.")
    steps_taken = models.PositiveIntegerField(default=0)
    films_read = models.PositiveIntegerField(default=0)
    failures = models.PositiveSmallIntegerField(default=0, help_text="Since the last success.")
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Wikidata load {self.pk}"

    @classmethod
    def stop(cls) -> None:
        cls.objects.filter(state=cls.State.RUNNING).update(state=cls.State.STOPPED, error="")


class Availability(models.Model):
    """What TMDB last said of a film's trailer and of who shows it."""

    tmdb_id = models.PositiveIntegerField(unique=True)
    trailer_url = models.CharField(max_length=100, blank=True)
    providers = models.JSONField(default=dict, help_text="Names, by country and then by way.")
    fetched_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "availability"

    def __str__(self) -> str:
        return f"Availability of TMDB film {self.tmdb_id}"
