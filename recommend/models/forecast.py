from django.db import models
from django.utils import timezone


class StoredModel(models.Model):
    """One row: the forecast's shared model, kept where every machine finds it."""

    data = models.BinaryField(default=bytes)
    # Most pages read it. Without an index, SQLite would walk through all of `data` to get there.
    stamp = models.BigIntegerField(
        default=0, db_index=True, help_text="New with each fit. 0 before the first."
    )
    fingerprint = models.TextField(help_text="Of the ratings and network that it was fitted to.")
    rests_until = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Forecast model {self.stamp}"


class StoredReference(models.Model):
    """At most one row: what was learned of films from MovieLens. It holds none of its people."""

    data = models.BinaryField()
    people = models.PositiveIntegerField()
    ratings = models.PositiveIntegerField()
    learned_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Reference learned from {self.people} people"


class Evaluation(models.Model):
    """One row: the latest evaluation of the site's own data."""

    report = models.JSONField(null=True)
    finished_at = models.DateTimeField(null=True)
    task_id = models.CharField(max_length=64, blank=True)
    step = models.CharField(max_length=100, blank=True)
    percent = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"Evaluation finished at {self.finished_at}"
