from typing import Any

from django.db import migrations
from django.db.models import Q


def find_private_films(apps: Any, schema_editor: Any) -> None:
    """A film that a member added is private if only only-me entries use it."""
    films, access = (apps.get_model("movies", name) for name in ("Film", "FilmAccess"))
    was_looked_up = Q(wikidata_due_at__isnull=False) | Q(tmdb_fetched_at__isnull=False)
    added = Q(checked=False) | (Q(added_by__isnull=False) & was_looked_up)
    films.objects.filter(added).update(member_added=True)

    votes = apps.get_model("clubs", "NightVote").objects.values_list("film", flat=True)
    nights = apps.get_model("clubs", "Night").objects.values_list("film", flat=True)
    shared, owners = {*votes, *nights}, set()
    for name in ("Rating", "Viewing", "Review", "Mark", "ListItem"):
        entry = "film_list__" if name == "ListItem" else ""
        rows = apps.get_model("movies", name).objects.filter(film__member_added=True)
        for film, member, only_me in rows.values_list("film", f"{entry}member", f"{entry}only_me"):
            owners.add((film, member)) if only_me else shared.add(film)
    access.objects.bulk_create(
        access(film_id=film, member_id=member) for film, member in owners if film not in shared
    )
    films.objects.filter(pk__in=access.objects.values("film")).update(private=True)


class Migration(migrations.Migration):
    dependencies = [("movies", "0002_film_facts_and_privacy"), ("clubs", "0001_nights"), ("filmtrust", "0002_carry_over_events_and_jobs")]

    operations = [migrations.RunPython(find_private_films, migrations.RunPython.noop)]
