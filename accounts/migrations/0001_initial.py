import django.db.models.functions.text
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Member',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('password', models.CharField(max_length=128, verbose_name='password')),
                ('last_login', models.DateTimeField(blank=True, null=True, verbose_name='last login')),
                ('username', models.CharField(max_length=30, unique=True)),
                ('email', models.EmailField(blank=True, db_index=True, max_length=254)),
                ('display_name', models.CharField(blank=True, max_length=60)),
                ('bio', models.TextField(blank=True)),
                ('is_public', models.BooleanField(default=False)),
                ('time_zone', models.CharField(default='UTC', max_length=64)),
                ('role', models.CharField(choices=[('member', 'Member'), ('moderator', 'Moderator'), ('administrator', 'Administrator')], default='member', max_length=13)),
                ('is_active', models.BooleanField(default=True, help_text='False while suspended.')),
                ('joined_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('notified_at', models.DateTimeField(null=True)),
                ('notifications_read_at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                'constraints': [models.CheckConstraint(condition=models.Q(('username', django.db.models.functions.text.Lower('username'))), name='member_name_in_lower_case')],
            },
        ),
    ]
