from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_languages")]

    operations = [
        migrations.RemoveConstraint("member", "email_once"),
        migrations.AddConstraint(
            "member",
            models.UniqueConstraint(
                fields=["email"],
                condition=models.Q(email_state="verified") & ~models.Q(email=""),
                name="confirmed_email_once",
            ),
        ),
    ]
