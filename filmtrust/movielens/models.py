from django.db import models
from django.utils.translation import gettext_lazy


class MovieLensLoad(models.Model):
    """At most one row: the load that is under way, or the last one if it failed."""

    class Step(models.TextChoices):
        """The last four are `recommend.reference.Step`."""

        WAITING = "waiting", gettext_lazy("Waiting to start")
        DOWNLOADING = "downloading", gettext_lazy("Downloading")
        READING = "reading", gettext_lazy("Reading the ratings")
        LEARNING = "learning", gettext_lazy("Learning from the ratings")
        ADDING_FILMS = "adding_films", gettext_lazy("Adding the films")
        REFITTING = "refitting", gettext_lazy("Fitting the forecast")

    class Failure(models.TextChoices):
        DOWNLOAD = (
            "download",
            gettext_lazy("The download failed, and nothing on the site has changed."),
        )
        FILE = (
            "file",
            gettext_lazy(
                "The downloaded file could not be used, and nothing on the site has changed."
            ),
        )
        DISK = (
            "disk",
            gettext_lazy(
                "The server could not store the download, and nothing on the site has changed."
            ),
        )

    # After these a load may have written to the site, so it runs to its end.
    STOPPABLE = (Step.WAITING, Step.DOWNLOADING, Step.READING)

    task_id = models.CharField(max_length=64, blank=True)
    step = models.CharField(max_length=12, choices=Step, default=Step.WAITING)
    percent = models.PositiveSmallIntegerField(default=0, help_text="Of the step.")
    failures = models.PositiveSmallIntegerField(default=0)
    failure = models.CharField(max_length=8, choices=Failure, blank=True)
    fault = models.CharField(max_length=12, blank=True, help_text="Of a failed download.")
    status = models.PositiveSmallIntegerField(default=0, help_text="Of a failed download, in HTTP.")
    detail = models.TextField(blank=True, help_text="The error that caused the failure.")
    retry_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"MovieLens load: {self.step}"

    @property
    def can_stop(self) -> bool:
        return self.step in self.STOPPABLE
