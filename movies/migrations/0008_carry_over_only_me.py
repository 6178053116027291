"""Brings what release 1.0.0 stored under the only-me switch and the newer rules of Undo."""

from collections import defaultdict
from typing import Any

from django.db import migrations
from django.db.models import Count, Exists, OuterRef
from django.utils import timezone


def turn_on_switches(apps: Any, schema_editor: Any) -> None:
    """On where a rating or seen mark was only me, and where nothing of the film was shared."""
    rating, viewing, review, mark, item, switch, film = (
        apps.get_model("movies", name)
        for name in ("Rating", "Viewing", "Review", "Mark", "ListItem", "PrivateFilm", "Film")
    )
    same = {"member": OuterRef("member"), "film": OuterRef("film")}
    listed = item.objects.filter(
        film_list__member=OuterRef("member"), film=OuterRef("film"), film_list__only_me=False
    )
    unshared = [~Exists(listed)] + [
        ~Exists(model.objects.filter(only_me=False, **same))
        for model in (rating, viewing, review, mark)
    ]
    hidden = [rating.objects.all(), mark.objects.filter(kind="seen")]
    hidden += [model.objects.filter(*unshared) for model in (viewing, review, mark)]
    by_hand: defaultdict[tuple[int, int], bool] = defaultdict(bool)
    for rows in hidden:
        private = rows.filter(only_me=True).values_list("member", "film", "imported")
        for member_id, film_id, imported in private:
            by_hand[member_id, film_id] |= not imported
    switch.objects.bulk_create(
        (switch(member_id=m, film_id=f, imported=not own) for (m, f), own in by_hand.items()),
        batch_size=1000,
    )

    is_on = Exists(switch.objects.filter(**same))
    votes = rating.objects.filter(is_on, only_me=False)
    film_ids = set(votes.values_list("film", flat=True))
    votes.update(only_me=True)
    mark.objects.filter(is_on).update(only_me=True)
    for model in (viewing, review):
        model.objects.filter(is_on, only_me=False).update(only_me=True, hidden_with_film=True)
    owners = switch.objects.filter(member__filmlists=OuterRef("film_list"), film=OuterRef("film"))
    item.objects.filter(Exists(owners)).update(only_me=True)
    for film_id in film_ids:
        shared = rating.objects.filter(film=film_id, only_me=False, member__is_active=True)
        counts = dict(shared.values_list("half_stars").annotate(Count("pk")))
        total = sum(counts.values())
        film.objects.filter(pk=film_id).update(
            histogram=[counts.get(step, 0) for step in range(1, 9)],
            rating_count=total,
            average=sum(step * n for step, n in counts.items()) / (2 * total) if total else None,
        )


def find_undated_ratings(apps: Any, schema_editor: Any) -> None:
    """An import dated them with the moment of its own upload."""
    uploads = apps.get_model("movies", "Import").objects.filter(
        member=OuterRef("member"), created_at=OuterRef("posted_at")
    )
    ratings = apps.get_model("movies", "Rating").objects.filter(Exists(uploads), imported=True)
    ratings.update(has_date=False)


def link_rows_to_entries(apps: Any, schema_editor: Any) -> None:
    """A rating, mark or list entry that was "already here" did not say which one it was."""
    row, rating, mark, item = (
        apps.get_model("movies", name) for name in ("ImportRow", "Rating", "Mark", "ListItem")
    )
    for job in apps.get_model("movies", "Import").objects.all():
        rows = row.objects.filter(job=job)
        found = list(rows.filter(outcome="unchanged", saved_id=None).select_related("subject"))
        if not found:
            continue
        ids: dict[tuple[Any, Any], int]
        ids = {("rating", r.film_id): r.pk for r in rating.objects.filter(member=job.member_id)}
        ids |= {(m.kind, m.film_id): m.pk for m in mark.objects.filter(member=job.member_id)}
        items = item.objects.filter(film_list__member=job.member_id)
        ids |= {(each.film_list_id, each.film_id): each.pk for each in items}
        lists = dict(rows.filter(kind="list").values_list("link", "saved_id"))
        for each in found:
            where = lists.get(each.link) if each.kind == "list_item" else each.kind
            each.saved_id = ids.get((where, each.subject and each.subject.film_id))
        row.objects.bulk_update(found, ["saved_id"], batch_size=500)


def find_reordered_lists(apps: Any, schema_editor: Any) -> None:
    rows = apps.get_model("movies", "ImportRow").objects.filter(kind="list_item", outcome="imported")
    imported = {
        pk: (job, place) for pk, job, place in rows.values_list("saved_id", "job", "values__position")
    }
    places = defaultdict(list)
    items = apps.get_model("movies", "ListItem").objects.order_by("position")
    for pk, list_id in items.values_list("pk", "film_list"):
        if pk in imported:
            job, place = imported[pk]
            places[list_id, job].append(place)
    lists = apps.get_model("movies", "FilmList").objects
    for (list_id, _), order in places.items():
        if order != sorted(order):
            lists.filter(pk=list_id).update(edited_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("movies", "0007_only_me_switch")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (
            turn_on_switches,
            find_undated_ratings,
            link_rows_to_entries,
            find_reordered_lists,
        )
    ]
