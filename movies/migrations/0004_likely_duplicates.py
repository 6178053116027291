import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('movies', '0003_import_preview'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='LikelyDuplicate',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('shares_id', models.BooleanField(default=False, help_text='Both were given one outside id.')),
                ('dismissed', models.BooleanField(default=False, help_text='A moderator says they are two.')),
            ],
        ),
        migrations.AddField(
            model_name='catalogue',
            name='starter_edition',
            field=models.PositiveSmallIntegerField(default=0, help_text='The last edition of the starter films that the site was offered.'),
        ),
        migrations.AlterField(
            model_name='film',
            name='tmdb_id',
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='likelyduplicate',
            name='film',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='movies.film'),
        ),
        migrations.AddField(
            model_name='likelyduplicate',
            name='other',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='movies.film'),
        ),
        migrations.AddConstraint(
            model_name='likelyduplicate',
            constraint=models.UniqueConstraint(fields=('film', 'other'), name='duplicate_once'),
        ),
    ]
