from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("movies", "0005_part_shared_ids")]

    operations = [
        migrations.AddConstraint(
            model_name='film',
            constraint=models.UniqueConstraint(fields=('tmdb_id',), name='film_tmdb_id_once'),
        ),
        migrations.AddConstraint(
            model_name='film',
            constraint=models.UniqueConstraint(condition=models.Q(('imdb_id', ''), _negated=True), fields=('imdb_id',), name='film_imdb_id_once'),
        ),
        migrations.AddConstraint(
            model_name='film',
            constraint=models.UniqueConstraint(condition=models.Q(('letterboxd_uri', ''), _negated=True), fields=('letterboxd_uri',), name='film_letterboxd_uri_once'),
        ),
    ]
