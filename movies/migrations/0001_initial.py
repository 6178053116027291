import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import movies.models.films


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Catalogue',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uses_wikidata', models.BooleanField(default=False)),
                ('contact', models.CharField(blank=True, help_text='Sent to Wikidata.', max_length=200)),
            ],
        ),
        migrations.CreateModel(
            name='Import',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('file_name', models.CharField(max_length=200)),
                ('source', models.CharField(blank=True, max_length=200)),
                ('unread_columns', models.JSONField(default=list)),
                ('state', models.CharField(choices=[('preview', 'Not started'), ('importing', 'Importing'), ('done', 'Done'), ('undoing', 'Undoing'), ('undone', 'Undone')], default='preview', max_length=9)),
                ('failed', models.BooleanField(default=False, help_text='The work of this state broke off.')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('time_zone', models.CharField(help_text='The member’s, at the upload.', max_length=64)),
                ('answers', models.JSONField(default=dict, help_text='To what the file can’t tell.')),
                ('mapping', models.JSONField(help_text='Half stars for 1 to 10 out of ten.')),
                ('keep', models.CharField(choices=[('newer', 'The newer rating'), ('mine', 'My rating here'), ('file', 'The file’s rating')], default='newer', max_length=5)),
                ('only_me', models.BooleanField(default=False)),
                ('steps', models.PositiveIntegerField(default=0)),
                ('steps_done', models.PositiveIntegerField(default=0)),
                ('progressed_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='imports', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='WikidataLoad',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('state', models.CharField(choices=[('running', 'Running'), ('stopped', 'Stopped'), ('finished', 'Finished')], default='running', max_length=8)),
                ('bands_listed', models.PositiveSmallIntegerField(default=0)),
                ('waiting', models.JSONField(default=list, help_text='Items that are listed but not yet read.')),
                ('films_read', models.PositiveIntegerField(default=0)),
                ('failures', models.PositiveSmallIntegerField(default=0, help_text='Since the last success.')),
                ('error', models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name='Film',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('title', models.CharField(max_length=300)),
                ('original_title', models.CharField(blank=True, max_length=300)),
                ('other_titles', models.JSONField(default=list)),
                ('year', models.PositiveSmallIntegerField(null=True)),
                ('runtime', models.PositiveSmallIntegerField(help_text='In minutes.', null=True)),
                ('directors', models.JSONField(default=list)),
                ('genre_mask', models.PositiveIntegerField(default=0)),
                ('afi_rank', models.PositiveSmallIntegerField(db_index=True, null=True)),
                ('fame', models.PositiveSmallIntegerField(default=0, help_text='Orders films with no ratings.')),
                ('checked', models.BooleanField(default=True, help_text='False while only a member vouches for it.')),
                ('revision', models.BigIntegerField(db_index=True, default=movies.models.films.next_revision, help_text='Tells search indexes what has changed.')),
                ('imdb_id', models.CharField(blank=True, db_index=True, max_length=12)),
                ('tmdb_id', models.PositiveIntegerField(db_index=True, null=True)),
                ('letterboxd_uri', models.CharField(blank=True, db_index=True, max_length=300)),
                ('tmdb_due_at', models.DateTimeField(null=True)),
                ('wikidata_due_at', models.DateTimeField(null=True)),
                ('poster_path', models.CharField(blank=True, max_length=100)),
                ('synopsis', models.TextField(blank=True)),
                ('cast', models.JSONField(default=list)),
                ('tmdb_fetched_at', models.DateTimeField(null=True)),
                ('histogram', models.JSONField(default=movies.models.films.empty_histogram)),
                ('rating_count', models.PositiveIntegerField(default=0)),
                ('average', models.FloatField(help_text='In stars.', null=True)),
                ('added_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='FilmList',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('only_me', models.BooleanField(default=False)),
                ('posted_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('imported', models.BooleanField(default=False, help_text='Kept off friends’ home pages.')),
                ('title', models.CharField(max_length=200)),
                ('description', models.TextField(blank=True, help_text='Markdown.')),
                ('member', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='ImportUpload',
            fields=[
                ('job', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='upload', serialize=False, to='movies.import')),
                ('content', models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name='ImportFilm',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('title', models.CharField(max_length=320)),
                ('facts', models.JSONField()),
                ('status', models.CharField(choices=[('matched', 'Matched'), ('added', 'Added'), ('chosen', 'Chosen'), ('waiting', 'Waiting'), ('left out', 'Left Out')], max_length=8)),
                ('candidates', models.JSONField(default=list, help_text='Ids of films.')),
                ('film', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='import_films', to='movies.film')),
                ('job', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='films', to='movies.import')),
            ],
        ),
        migrations.CreateModel(
            name='ImportRow',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('file', models.CharField(max_length=200)),
                ('line', models.PositiveIntegerField(help_text='0 for a whole file.')),
                ('title', models.CharField(max_length=320)),
                ('outcome', models.CharField(choices=[('imported', 'Imported'), ('unchanged', 'Already here'), ('waiting', 'Waiting'), ('skipped', 'Skipped'), ('undone', 'Undone'), ('kept', 'Kept')], max_length=9)),
                ('reason', models.TextField(blank=True)),
                ('kind', models.CharField(blank=True, max_length=9)),
                ('values', models.JSONField(default=dict, help_text='The fields of what is to be saved.')),
                ('dated', models.DateTimeField(null=True)),
                ('link', models.TextField(blank=True, help_text='To a viewing or a list in the same file.')),
                ('saved_id', models.BigIntegerField(null=True)),
                ('replaced', models.JSONField(help_text='The rating to put back on undoing.', null=True)),
                ('job', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rows', to='movies.import')),
                ('subject', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='rows', to='movies.importfilm')),
            ],
        ),
        migrations.CreateModel(
            name='ListItem',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveIntegerField(help_text='From 1. Gaps do no harm.')),
                ('note', models.TextField(blank=True, help_text='Markdown.')),
                ('film', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='list_items', to='movies.film')),
                ('film_list', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='items', to='movies.filmlist')),
            ],
        ),
        migrations.CreateModel(
            name='Mark',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('only_me', models.BooleanField(default=False)),
                ('posted_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('imported', models.BooleanField(default=False, help_text='Kept off friends’ home pages.')),
                ('kind', models.CharField(choices=[('seen', 'Seen'), ('watchlist', 'Watchlist'), ('favourite', 'Favourite')], max_length=9)),
                ('film', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='marks', to='movies.film')),
                ('member', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Rating',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('only_me', models.BooleanField(default=False)),
                ('posted_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('imported', models.BooleanField(default=False, help_text='Kept off friends’ home pages.')),
                ('original_score', models.FloatField(null=True)),
                ('original_scale', models.PositiveSmallIntegerField(null=True)),
                ('half_stars', models.PositiveSmallIntegerField()),
                ('film', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='ratings', to='movies.film')),
                ('member', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Review',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('only_me', models.BooleanField(default=False)),
                ('posted_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('imported', models.BooleanField(default=False, help_text='Kept off friends’ home pages.')),
                ('text', models.TextField(help_text='Markdown.')),
                ('spoiler', models.BooleanField(default=False)),
                ('edited_at', models.DateTimeField(null=True)),
                ('film', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='reviews', to='movies.film')),
                ('member', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Like',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('posted_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to=settings.AUTH_USER_MODEL)),
                ('review', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='movies.review')),
            ],
        ),
        migrations.CreateModel(
            name='Comment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('posted_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('text', models.TextField(help_text='Markdown.')),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to=settings.AUTH_USER_MODEL)),
                ('review', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='movies.review')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Viewing',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('only_me', models.BooleanField(default=False)),
                ('posted_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('imported', models.BooleanField(default=False, help_text='Kept off friends’ home pages.')),
                ('original_score', models.FloatField(null=True)),
                ('original_scale', models.PositiveSmallIntegerField(null=True)),
                ('watched_on', models.DateField(null=True)),
                ('rewatch', models.BooleanField(default=False)),
                ('half_stars', models.PositiveSmallIntegerField(null=True)),
                ('film', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='viewings', to='movies.film')),
                ('member', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Tag',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('viewing', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='tags', to='movies.viewing')),
            ],
        ),
        migrations.AddField(
            model_name='review',
            name='viewing',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='reviews', to='movies.viewing'),
        ),
        migrations.AddIndex(
            model_name='film',
            index=models.Index(fields=['-rating_count', '-fame', 'id', 'year', 'genre_mask'], name='film_best_known'),
        ),
        migrations.AddIndex(
            model_name='filmlist',
            index=models.Index(fields=['member', '-posted_at'], name='list_newest'),
        ),
        migrations.AddIndex(
            model_name='listitem',
            index=models.Index(fields=['film_list', 'position'], name='list_order'),
        ),
        migrations.AddConstraint(
            model_name='listitem',
            constraint=models.UniqueConstraint(fields=('film_list', 'film'), name='list_film_once'),
        ),
        migrations.AddConstraint(
            model_name='mark',
            constraint=models.UniqueConstraint(fields=('member', 'film', 'kind'), name='mark_once'),
        ),
        migrations.AddIndex(
            model_name='rating',
            index=models.Index(fields=['film', 'member', 'half_stars', 'only_me'], name='rating_raters'),
        ),
        migrations.AddIndex(
            model_name='rating',
            index=models.Index(fields=['member', '-posted_at'], name='rating_newest'),
        ),
        migrations.AddConstraint(
            model_name='rating',
            constraint=models.UniqueConstraint(fields=('member', 'film'), name='rating_once'),
        ),
        migrations.AddConstraint(
            model_name='rating',
            constraint=models.CheckConstraint(condition=models.Q(('half_stars__range', (1, 8))), name='rating_stars'),
        ),
        migrations.AddConstraint(
            model_name='like',
            constraint=models.UniqueConstraint(fields=('review', 'member'), name='like_once'),
        ),
        migrations.AddIndex(
            model_name='viewing',
            index=models.Index(fields=['member', '-watched_on'], name='viewing_diary'),
        ),
        migrations.AddIndex(
            model_name='viewing',
            index=models.Index(fields=['member', 'film'], name='viewing_of_film'),
        ),
        migrations.AddConstraint(
            model_name='viewing',
            constraint=models.CheckConstraint(condition=models.Q(('half_stars__range', (1, 8))), name='viewing_stars'),
        ),
        migrations.AddConstraint(
            model_name='tag',
            constraint=models.UniqueConstraint(fields=('viewing', 'name'), name='tag_once'),
        ),
        migrations.AddIndex(
            model_name='review',
            index=models.Index(fields=['film', '-posted_at', '-id', 'member', 'only_me'], name='review_of_film'),
        ),
        migrations.AddIndex(
            model_name='review',
            index=models.Index(fields=['member', '-posted_at'], name='review_newest'),
        ),
    ]
