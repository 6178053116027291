import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Evaluation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('report', models.JSONField(null=True)),
                ('finished_at', models.DateTimeField(null=True)),
                ('task_id', models.CharField(blank=True, max_length=64)),
                ('step', models.CharField(blank=True, max_length=100)),
                ('percent', models.PositiveSmallIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name='StoredModel',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('data', models.BinaryField(default=bytes)),
                ('stamp', models.BigIntegerField(default=0, help_text='New with each fit. 0 before the first.')),
                ('fingerprint', models.TextField(help_text='Of the ratings and network that it was fitted to.')),
                ('rests_until', models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
    ]
