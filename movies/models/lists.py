from typing import Self

from django.db import models
from django.db.models import Q

from accounts.models import Viewer
from common.reversing import url_for
from movies.models.entries import Entry
from movies.models.films import Film


class FilmList(Entry):
    title = models.CharField(max_length=200)
    description = models.TextField(blank=True, help_text="Markdown.")
    edited_at = models.DateTimeField(null=True, help_text="When last changed or reordered.")

    class Meta:
        indexes = [models.Index(fields=["member", "-posted_at"], name="list_newest")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return url_for("list", self.pk)


class ListItemQuerySet(models.QuerySet["ListItem"]):
    def visible_to(self, viewer: Viewer) -> Self:
        """Of the items of lists that the viewer may see."""
        return self.filter(Q(only_me=False) | Q(film_list__member=viewer.pk or 0))


class ListItem(models.Model):
    film_list = models.ForeignKey(FilmList, models.CASCADE, related_name="items", db_index=False)
    film = models.ForeignKey(Film, models.CASCADE, related_name="list_items")
    position = models.PositiveIntegerField(help_text="From 1. Gaps do no harm.")
    note = models.TextField(blank=True, help_text="Markdown.")
    only_me = models.BooleanField(default=False, help_text="Its film is only me.")

    objects = ListItemQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["film_list", "film"], name="list_film_once")]
        indexes = [models.Index(fields=["film_list", "position"], name="list_order")]

    def __str__(self) -> str:
        return f"Film {self.film_id} in list {self.film_list_id}"
