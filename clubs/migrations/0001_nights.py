"""Takes over the tables that `recommend` made."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import accounts.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [("recommend", "0002_move_nights_to_clubs")]

    operations = [migrations.SeparateDatabaseAndState(state_operations=[
        migrations.CreateModel(
            name='Night',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token', models.CharField(default=accounts.models.new_token, max_length=32, unique=True)),
                ('title', models.CharField(max_length=100)),
                ('date', models.DateField(null=True)),
                ('allows_rewatches', models.BooleanField(default=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('film', models.ForeignKey(help_text='Once it is settled.', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='movies.film')),
                ('host', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='hosted_nights', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Guest',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('state', models.CharField(choices=[('invited', 'Invited'), ('coming', 'Coming'), ('removed', 'Removed')], max_length=7)),
                ('invited_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='night_places', to=settings.AUTH_USER_MODEL)),
                ('night', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='guests', to='clubs.night')),
            ],
        ),
        migrations.CreateModel(
            name='NightVote',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('film', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='movies.film')),
                ('guest', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='votes', to='clubs.guest')),
            ],
        ),
        migrations.AddConstraint(
            model_name='guest',
            constraint=models.UniqueConstraint(fields=('night', 'member'), name='guest_once'),
        ),
        migrations.AddConstraint(
            model_name='nightvote',
            constraint=models.UniqueConstraint(fields=('guest', 'film'), name='night_vote_once'),
        ),
    ])]
