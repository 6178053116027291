from django.db import models
from django.urls import reverse

from movies.models.entries import Entry
from movies.models.films import Film


class FilmList(Entry):
    title = models.CharField(max_length=200)
    description = models.TextField(blank=True, help_text="Markdown.")

    class Meta:
        indexes = [models.Index(fields=["member", "-posted_at"], name="list_newest")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("list", args=[self.pk])


class ListItem(models.Model):
    film_list = models.ForeignKey(FilmList, models.CASCADE, related_name="items", db_index=False)
    film = models.ForeignKey(Film, models.CASCADE, related_name="list_items")
    position = models.PositiveIntegerField(help_text="From 1. Gaps do no harm.")
    note = models.TextField(blank=True, help_text="Markdown.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["film_list", "film"], name="list_film_once")]
        indexes = [models.Index(fields=["film_list", "position"], name="list_order")]

    def __str__(self) -> str:
        return f"Film {self.film_id} in list {self.film_list_id}"
