"""A night from 1.0.0 has only a date. It lasts that whole day, in its host's time zone."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def time_nights(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    nights = apps.get_model("clubs", "Night").objects.using(schema_editor.connection.alias)
    for pk, day, zone in list(nights.values_list("pk", "date", "host__time_zone")):
        times = {}
        if day:
            # 1.0.0 took any date, and the first and last years overflow when turned into UTC.
            day = min(max(day, date(2, 1, 1)), date(9998, 1, 1))
            start = datetime.combine(day, time(), ZoneInfo(zone))
            end = start + timedelta(days=1)
            times = {"starts_at": start.astimezone(UTC), "ends_at": end.astimezone(UTC)}
        nights.filter(pk=pk).update(time_zone=zone, **times)


class Migration(migrations.Migration):
    dependencies = [("clubs", "0002_clubs_and_plans")]

    operations = [migrations.RunPython(time_nights)]
