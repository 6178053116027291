from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('movies', '0010_followed_diaries'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name='rating',
            name='rating_newest',
        ),
        migrations.AddIndex(
            model_name='rating',
            index=models.Index(fields=['member', '-posted_at', 'film', 'half_stars', 'only_me', 'imported'], name='rating_newest'),
        ),
    ]
