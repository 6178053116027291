from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_member_country")]

    operations = [
        migrations.AddField(
            model_name="member",
            name="renamed_at",
            field=models.DateTimeField(help_text="For `accounts.name_index`.", null=True),
        ),
        migrations.AddIndex(
            model_name="member",
            index=models.Index(
                condition=models.Q(("renamed_at__isnull", False)),
                fields=["renamed_at"],
                name="member_renamed",
            ),
        ),
    ]
