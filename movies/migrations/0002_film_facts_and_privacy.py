import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('movies', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='FilmAccess',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
            ],
        ),
        migrations.RemoveIndex(
            model_name='film',
            name='film_best_known',
        ),
        migrations.AddField(
            model_name='film',
            name='added_at',
            field=models.DateTimeField(help_text='When a member last asked to add it.', null=True),
        ),
        migrations.AddField(
            model_name='film',
            name='claims',
            field=models.JSONField(default=list, help_text='See `movies.catalogue.facts`.'),
        ),
        migrations.AddField(
            model_name='film',
            name='countries',
            field=models.JSONField(default=list, help_text='ISO 3166 codes, the main one first.'),
        ),
        migrations.AddField(
            model_name='film',
            name='language',
            field=models.CharField(blank=True, help_text='ISO 639 code.', max_length=3),
        ),
        migrations.AddField(
            model_name='film',
            name='line',
            field=models.CharField(blank=True, help_text='What it is about.', max_length=300),
        ),
        migrations.AddField(
            model_name='film',
            name='local_titles',
            field=models.JSONField(default=dict, help_text='By language code.'),
        ),
        migrations.AddField(
            model_name='film',
            name='member_added',
            field=models.BooleanField(default=False, help_text='No catalogue has brought it. See `movies.catalogue.usage`.'),
        ),
        migrations.AddField(
            model_name='film',
            name='private',
            field=models.BooleanField(default=False, help_text='Only only-me entries use it.'),
        ),
        migrations.AddField(
            model_name='film',
            name='series',
            field=models.CharField(blank=True, max_length=300),
        ),
        migrations.AddIndex(
            model_name='film',
            index=models.Index(fields=['-rating_count', '-fame', 'id', 'year', 'genre_mask', 'private'], name='film_best_known'),
        ),
        migrations.AddField(
            model_name='filmaccess',
            name='film',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='movies.film'),
        ),
        migrations.AddField(
            model_name='filmaccess',
            name='member',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddConstraint(
            model_name='filmaccess',
            constraint=models.UniqueConstraint(fields=('member', 'film'), name='film_access_once'),
        ),
    ]
