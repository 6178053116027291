from typing import Any

from django.db import migrations
from django.db.models import CharField, Count, Value
from django.db.models.functions import Cast, Concat

EVERY_EDITION = 9_999
LETTERBOXD_URI = r"^https?://(boxd\.it|(www\.)?letterboxd\.com)/"


def leave_each_id_on_one_film(apps: Any, schema_editor: Any) -> None:
    """The pairs are listed. `serve` then merges those whose facts agree."""
    films = apps.get_model("movies", "Film").objects
    pairs = apps.get_model("movies", "LikelyDuplicate").objects
    linked = films.exclude(letterboxd_uri="")
    linked.exclude(letterboxd_uri__regex=LETTERBOXD_URI).update(letterboxd_uri="")
    for name, blank in (("imdb_id", ""), ("tmdb_id", None), ("letterboxd_uri", "")):
        counts = films.exclude(**{name: blank}).values(name).annotate(count=Count("pk"))
        for value in list(counts.filter(count__gt=1).values_list(name, flat=True)):
            holder, *others = films.filter(**{name: value}).order_by("-checked", "-fame", "pk")
            films.filter(pk__in=[film.pk for film in others]).update(**{name: blank})
            for film in others:
                # MovieLens gives a few TMDB ids to two films, which their IMDb ids tell apart.
                if name == "imdb_id" or not (film.imdb_id and holder.imdb_id):
                    older, newer = sorted((film.pk, holder.pk))
                    pairs.get_or_create(film_id=older, other_id=newer, shares_id=True)


def note_starter_edition(apps: Any, schema_editor: Any) -> None:
    films = apps.get_model("movies", "Film").objects
    if films.filter(afi_rank__isnull=False).exists():
        edition = 1
    elif films.filter(title=Concat(Value("Film "), Cast("pk", CharField())), checked=True).exists():
        edition = EVERY_EDITION  # The site holds a data set.
    else:
        return
    catalogue = apps.get_model("movies", "Catalogue").objects
    catalogue.update_or_create(pk=1, defaults={"starter_edition": edition})


class Migration(migrations.Migration):
    dependencies = [("movies", "0004_likely_duplicates")]

    operations = [
        migrations.RunPython(leave_each_id_on_one_film, migrations.RunPython.noop),
        migrations.RunPython(note_starter_edition, migrations.RunPython.noop),
    ]
