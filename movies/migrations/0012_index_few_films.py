from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('movies', '0011_cover_friends_ratings'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name='film',
            index=models.Index(condition=models.Q(('private', True)), fields=['private'], name='film_private'),
        ),
        migrations.AddIndex(
            model_name='film',
            index=models.Index(condition=models.Q(('checked', False)), fields=['private'], name='film_unchecked'),
        ),
    ]
