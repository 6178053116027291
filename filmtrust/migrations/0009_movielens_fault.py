from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('filmtrust', '0008_reported_messages'),
    ]

    operations = [
        migrations.AddField(
            model_name='movielensload',
            name='fault',
            field=models.CharField(blank=True, help_text='Of a failed download.', max_length=12),
        ),
        migrations.AddField(
            model_name='movielensload',
            name='status',
            field=models.PositiveSmallIntegerField(default=0, help_text='Of a failed download, in HTTP.'),
        ),
    ]
