"""An import and its report. Only the member who made it ever sees one."""

from datetime import timedelta
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts.models import Member
from movies.imports import reasons
from movies.imports.source_names import source_names
from movies.models.films import Film

STALLED_AFTER = timedelta(minutes=2)


class Import(models.Model):
    class State(models.TextChoices):
        PREVIEW = "preview", gettext_lazy("Not started")
        IMPORTING = "importing", pgettext_lazy("state of an import", "Importing")
        DONE = "done", pgettext_lazy("state of an import", "Done")
        UNDOING = "undoing", pgettext_lazy("state of an import", "Undoing")
        UNDONE = "undone", pgettext_lazy("state of an import", "Undone")

    class Keep(models.TextChoices):
        NEWER = "newer", gettext_lazy("The newer rating")
        MINE = "mine", gettext_lazy("My rating here")
        FILE = "file", gettext_lazy("The file’s rating")

    member = models.ForeignKey(Member, models.CASCADE, related_name="imports")
    file_name = models.CharField(max_length=200)
    source = models.CharField(max_length=200, blank=True)
    unread_columns = models.JSONField(default=list)
    state = models.CharField(max_length=9, choices=State, default=State.PREVIEW)
    failed = models.BooleanField(default=False, help_text="The work of this state broke off.")
    created_at = models.DateTimeField(default=timezone.now)
    time_zone = models.CharField(max_length=64, help_text="The member’s, at the upload.")

    answers = models.JSONField(default=dict, help_text="To what the file can’t tell.")
    mapping = models.JSONField(help_text="Half stars for 1 to 10 out of ten.")
    keep = models.CharField(max_length=5, choices=Keep, default=Keep.NEWER)
    only_me = models.BooleanField(default=False)
    is_followed = models.BooleanField(
        default=False, help_text="A followed diary adds to it, and friends see that as news."
    )
    preview = models.JSONField(null=True, help_text="Of a file too large to read in a request.")

    steps = models.PositiveIntegerField(default=0)
    steps_done = models.PositiveIntegerField(default=0)
    progressed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.file_name

    def get_absolute_url(self) -> str:
        return reverse("import", args=[self.pk])

    @property
    def choices(self) -> dict[str, Any]:
        """All that the member sets in the preview."""
        return {name: getattr(self, name) for name in ("answers", "mapping", "keep", "only_me")}

    @property
    def source_in_words(self) -> str:
        return source_names(self.source.split(", "))

    @property
    def is_working(self) -> bool:
        return self.state in (self.State.IMPORTING, self.State.UNDOING)

    @property
    def is_stalled(self) -> bool:
        return self.is_working and timezone.now() - self.progressed_at > STALLED_AFTER


class ImportUpload(models.Model):
    """In the database because machines share nothing else, and only until the import is done."""

    job = models.OneToOneField(Import, models.CASCADE, primary_key=True, related_name="upload")
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"Upload of import {self.job_id}"


class ImportFilm(models.Model):
    """A film as the file describes it, and the film that it was taken for."""

    FILM_USE = "none"

    class Status(models.TextChoices):
        MATCHED = "matched"
        ADDED = "added"
        CHOSEN = "chosen"
        WAITING = "waiting"
        LEFT_OUT = "left out"

    job = models.ForeignKey(Import, models.CASCADE, related_name="films")
    title = models.CharField(max_length=320)
    facts = models.JSONField()
    status = models.CharField(max_length=8, choices=Status)
    film = models.ForeignKey(Film, models.SET_NULL, null=True, related_name="import_films")
    candidates = models.JSONField(default=list, help_text="Ids of films.")

    def __str__(self) -> str:
        return self.title


class ImportRow(models.Model):
    """One thing that a row of the file gave, and what became of it."""

    RESULT = ("outcome", "reason", "values", "saved_id", "replaced")  # What saving a row sets.

    class Outcome(models.TextChoices):
        IMPORTED = "imported", pgettext_lazy("outcome of a row", "Imported")
        UNCHANGED = "unchanged", gettext_lazy("Already here")
        WAITING = "waiting", pgettext_lazy("outcome of a row", "Waiting")
        SKIPPED = "skipped", pgettext_lazy("outcome of a row", "Skipped")
        UNDONE = "undone", pgettext_lazy("outcome of a row", "Undone")
        KEPT = "kept", pgettext_lazy("outcome of a row", "Kept")

    job = models.ForeignKey(Import, models.CASCADE, related_name="rows")
    subject = models.ForeignKey(ImportFilm, models.CASCADE, null=True, related_name="rows")
    file = models.CharField(max_length=200)
    line = models.PositiveIntegerField(help_text="0 for a whole file.")
    title = models.CharField(max_length=320)
    outcome = models.CharField(max_length=9, choices=Outcome)
    reason = models.TextField(blank=True)

    kind = models.CharField(max_length=9, blank=True)
    values = models.JSONField(default=dict, help_text="The fields of what is to be saved.")
    dated = models.DateTimeField(null=True)
    link = models.TextField(blank=True, help_text="To a viewing or a list in the same file.")
    saved_id = models.BigIntegerField(null=True)
    replaced = models.JSONField(null=True, help_text="The rating to put back on undoing.")

    def __str__(self) -> str:
        return f"{self.file} line {self.line}"

    def settle(self, outcome: Outcome, reason: str = "") -> None:
        """`reason` is a `Reason`, or what its `about` gives."""
        self.outcome, self.reason = outcome, reason

    def add_reason(self, reason: str) -> None:
        self.reason = reasons.joined(self.reason, reason)

    @property
    def explanation(self) -> str:
        return reasons.explain(self.reason)
