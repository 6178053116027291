"""Adds clubs, and all that a night has besides its name, date and votes."""

import accounts.models
import clubs.models.nights
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('clubs', '0001_nights'),
        ('movies', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='SheetScore',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('original_score', models.FloatField(null=True)),
                ('original_scale', models.PositiveSmallIntegerField(null=True)),
                ('half_stars', models.PositiveSmallIntegerField()),
                ('review', models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name='SheetUpload',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=255)),
                ('data', models.BinaryField()),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name='night',
            name='changed_at',
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name='night',
            name='ends_at',
            field=models.DateTimeField(db_index=True, default=clubs.models.nights.undated_end),
        ),
        migrations.AddField(
            model_name='night',
            name='has_vote',
            field=models.BooleanField(default=True, help_text='False while it is left to the picker.'),
        ),
        migrations.AddField(
            model_name='night',
            name='is_called_off',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='night',
            name='is_imported',
            field=models.BooleanField(default=False, help_text='From a club’s sheet, with no host.'),
        ),
        migrations.AddField(
            model_name='night',
            name='note',
            field=models.TextField(blank=True, help_text='Markdown.'),
        ),
        migrations.AddField(
            model_name='night',
            name='picker',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='picked_nights', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='night',
            name='place',
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name='night',
            name='revision',
            field=models.PositiveIntegerField(default=0, help_text='Goes up with each change.'),
        ),
        migrations.AddField(
            model_name='night',
            name='starts_at',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='night',
            name='theme',
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name='night',
            name='time',
            field=models.TimeField(null=True),
        ),
        migrations.AddField(
            model_name='night',
            name='time_zone',
            field=models.CharField(default='UTC', max_length=64),
        ),
        migrations.AlterField(
            model_name='guest',
            name='state',
            field=models.CharField(choices=[('invited', 'Invited'), ('coming', 'Coming'), ('maybe', 'Maybe'), ('declined', 'Declined'), ('removed', 'Removed')], max_length=8),
        ),
        migrations.AlterField(
            model_name='night',
            name='host',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='hosted_nights', to=settings.AUTH_USER_MODEL),
        ),
        migrations.CreateModel(
            name='Announcement',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('planned', 'Planned'), ('dated', 'Dated'), ('moved', 'Moved'), ('vote_opened', 'Vote Opened'), ('settled', 'Settled'), ('called_off', 'Called Off'), ('back_on', 'Back On'), ('host_left', 'Host Left'), ('tomorrow', 'Tomorrow'), ('your_turn', 'Your Turn'), ('time_to_score', 'Time To Score'), ('answered', 'Answered')], max_length=13)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('guest', models.ForeignKey(help_text='Who answered.', null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='clubs.guest')),
                ('night', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='announcements', to='clubs.night')),
            ],
        ),
        migrations.CreateModel(
            name='Club',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('token', models.CharField(default=accounts.models.new_token, help_text='To join.', max_length=32, unique=True)),
                ('is_site_club', models.BooleanField(default=False, help_text='Newcomers to the site join it.')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                'constraints': [models.UniqueConstraint(condition=models.Q(('is_site_club', True)), fields=('is_site_club',), name='one_site_club')],
            },
        ),
        migrations.AddField(
            model_name='night',
            name='club',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='nights', to='clubs.club'),
        ),
        migrations.CreateModel(
            name='DateOption',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('date', models.DateField()),
                ('time', models.TimeField(null=True)),
                ('night', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='date_options', to='clubs.night')),
            ],
            options={
                'ordering': ['date', 'time'],
            },
        ),
        migrations.CreateModel(
            name='DateVote',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('guest', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='date_votes', to='clubs.guest')),
                ('option', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='votes', to='clubs.dateoption')),
            ],
        ),
        migrations.CreateModel(
            name='Membership',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('is_organiser', models.BooleanField(default=False)),
                ('in_rota', models.BooleanField(default=True)),
                ('position', models.IntegerField(help_text='In the rota. The lowest picks next.')),
                ('joined_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('club', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to='clubs.club')),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='NightMessage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField(help_text='Markdown.')),
                ('spoiler', models.BooleanField(default=False)),
                ('posted_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='night_messages', to=settings.AUTH_USER_MODEL)),
                ('night', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='messages', to='clubs.night')),
                ('reply_to', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='clubs.nightmessage')),
            ],
        ),
        migrations.CreateModel(
            name='SheetColumn',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('club', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='columns', to='clubs.club')),
                ('member', models.ForeignKey(help_text='Whose it is, if known.', null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.AddField(
            model_name='night',
            name='sheet_picker',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='picks', to='clubs.sheetcolumn'),
        ),
        migrations.AddConstraint(
            model_name='night',
            constraint=models.CheckConstraint(condition=models.Q(('time', None), ('date__isnull', False), _connector='OR'), name='night_hour_has_a_date'),
        ),
        migrations.AddField(
            model_name='sheetscore',
            name='column',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='scores', to='clubs.sheetcolumn'),
        ),
        migrations.AddField(
            model_name='sheetscore',
            name='night',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sheet_scores', to='clubs.night'),
        ),
        migrations.AddField(
            model_name='sheetupload',
            name='club',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='uploads', to='clubs.club'),
        ),
        migrations.AddField(
            model_name='sheetupload',
            name='member',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddConstraint(
            model_name='datevote',
            constraint=models.UniqueConstraint(fields=('guest', 'option'), name='date_vote_once'),
        ),
        migrations.AddConstraint(
            model_name='membership',
            constraint=models.UniqueConstraint(fields=('club', 'member'), name='membership_once'),
        ),
        migrations.AddConstraint(
            model_name='sheetcolumn',
            constraint=models.UniqueConstraint(fields=('club', 'name'), name='sheet_column_once'),
        ),
        migrations.AddConstraint(
            model_name='sheetscore',
            constraint=models.UniqueConstraint(fields=('column', 'night'), name='sheet_score_once'),
        ),
        migrations.AddConstraint(
            model_name='sheetscore',
            constraint=models.CheckConstraint(condition=models.Q(('half_stars__range', (1, 8))), name='sheet_stars'),
        ),
    ]
