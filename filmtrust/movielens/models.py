from django.db import models


class MovieLensLoad(models.Model):
    """At most one row: the load that is under way, or the last one if it failed."""

    class Step(models.TextChoices):
        """The last four are `recommend.reference.Step`."""

        WAITING = "waiting", "Waiting to start"
        DOWNLOADING = "downloading", "Downloading"
        READING = "reading", "Reading the ratings"
        LEARNING = "learning", "Learning from the ratings"
        ADDING_FILMS = "adding_films", "Adding the films"
        REFITTING = "refitting", "Fitting the forecast"

    class Failure(models.TextChoices):
        DOWNLOAD = "download", "The download failed, and nothing on the site has changed."
        FILE = "file", "The downloaded file could not be used, and nothing on the site has changed."
        DISK = (
            "disk",
            "The server could not store the download, and nothing on the site has changed.",
        )

    # After these a load may have written to the site, so it runs to its end.
    STOPPABLE = (Step.WAITING, Step.DOWNLOADING, Step.READING)

    task_id = models.CharField(max_length=64, blank=True)
    step = models.CharField(max_length=12, choices=Step, default=Step.WAITING)
    percent = models.PositiveSmallIntegerField(default=0, help_text="Of the step.")
    failures = models.PositiveSmallIntegerField(default=0)
    failure = models.CharField(max_length=8, choices=Failure, blank=True)
    detail = models.TextField(blank=True, help_text="The error that caused the failure.")
    retry_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"MovieLens load: {self.step}"

    @property
    def can_stop(self) -> bool:
        return self.step in self.STOPPABLE
