from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_submissions")]

    operations = [
        migrations.RemoveField("member", "notifications_read_at"),
        migrations.RemoveField("member", "notified_at"),
    ]
