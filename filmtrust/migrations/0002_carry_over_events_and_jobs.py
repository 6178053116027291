"""Stores the notifications that 1.0.0 worked out on each visit, and moves its queued jobs."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# Each gives a recipient, a subject and a time.
SOURCES = {
    "listed": "SELECT friend_id AS recipient, id, created_at AS at FROM social_friendship",
    "invited": "SELECT member_id AS recipient, id, invited_at AS at FROM clubs_guest"
    " WHERE state = 'invited'",
    "liked": """
        SELECT review.member_id AS recipient, liked.id, liked.posted_at AS at
        FROM movies_like liked JOIN movies_review review ON review.id = liked.review_id
    """,
    "commented": """
        SELECT reader.member_id AS recipient, said.id, said.posted_at AS at
        FROM movies_comment said JOIN (
            SELECT id AS review_id, member_id, 0 AS since FROM movies_review
            UNION ALL
            SELECT review_id, earlier.member_id, MIN(earlier.id)
            FROM movies_comment earlier JOIN movies_review review ON review.id = review_id
            WHERE earlier.member_id != review.member_id GROUP BY review_id, earlier.member_id
        ) reader ON reader.review_id = said.review_id
        WHERE reader.since < said.id AND reader.member_id != said.member_id
    """,
}


def store_events(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for kind, source in SOURCES.items():
        schema_editor.execute(f"""
            INSERT INTO notifications_event (recipient_id, kind, subject_id, created_at, is_read)
            SELECT recipient, '{kind}', source.id, at, at <= notifications_read_at
            FROM ({source}) source JOIN accounts_member member ON member.id = recipient
        """)


def move_jobs(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    jobs = apps.get_model("django_tasks_database", "DBTaskResult").objects
    renamed = jobs.filter(task_path="movies.catalogue.jobs.fill_in_films")
    renamed.update(task_path="movies.catalogue.jobs.enrich_films")
    jobs.update(queue_name="slow")


class Migration(migrations.Migration):
    dependencies = [
        ("filmtrust", "0001_initial"),
        ("clubs", "0001_nights"),
        ("notifications", "0001_events"),
        ("social", "0001_initial"),
        ("django_tasks_database", "0021_conditional_partial_index_ordering"),
    ]
    run_before = [("accounts", "0003_remove_notification_times")]

    operations = [migrations.RunPython(store_events), migrations.RunPython(move_jobs)]
