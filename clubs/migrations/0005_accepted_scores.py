from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('clubs', '0004_chats_and_calendars'),
    ]

    operations = [
        migrations.AddField(
            model_name='sheetscore',
            name='accepted_in',
            field=models.BigIntegerField(help_text='The id of the owner’s import, whose report may be gone.', null=True),
        ),
    ]
