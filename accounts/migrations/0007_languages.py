from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0006_member_renamed_at'),
    ]

    operations = [
        migrations.AddField(
            model_name='member',
            name='language',
            field=models.CharField(blank=True, help_text='If not the browser’s.', max_length=10),
        ),
        migrations.AddField(
            model_name='sitesettings',
            name='language',
            field=models.CharField(default='en', max_length=10),
        ),
    ]
