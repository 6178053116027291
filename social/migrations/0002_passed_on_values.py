from collections import defaultdict

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from common.batching import batched
from social.models import new_stamp
from social.passed_on import draw_passed_on


def draw_values(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    friendships = apps.get_model("social", "Friendship").objects.using(database)
    ids_by_value = defaultdict(list)
    for pk, *edge in friendships.values_list("pk", "member", "friend", "trust").iterator():
        ids_by_value[draw_passed_on(*edge)].append(pk)
    for value, ids in ids_by_value.items():
        for batch in batched(ids, 900):
            friendships.filter(pk__in=batch).update(passed_on=value)

    # The snapshot and the fitted model hold true values. A new epoch has both made again.
    apps.get_model("social", "NetworkChange").objects.using(database).delete()
    versions = apps.get_model("social", "NetworkVersion").objects.using(database)
    versions.update(number=0, stamp=new_stamp())


class Migration(migrations.Migration):
    dependencies = [("social", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="friendship",
            name="passed_on",
            field=models.PositiveSmallIntegerField(default=1),
            preserve_default=False,
        ),
        migrations.AddConstraint(
            model_name="friendship",
            constraint=models.CheckConstraint(
                condition=models.Q(passed_on__range=(1, 10)), name="friendship_passed_on"
            ),
        ),
        migrations.RunPython(draw_values, migrations.RunPython.noop),
    ]
