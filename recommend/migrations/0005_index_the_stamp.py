from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('recommend', '0004_dismissals'),
    ]

    operations = [
        migrations.AlterField(
            model_name='storedmodel',
            name='stamp',
            field=models.BigIntegerField(db_index=True, default=0, help_text='New with each fit. 0 before the first.'),
        ),
    ]
