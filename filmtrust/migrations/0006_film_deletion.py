from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('filmtrust', '0005_exports'),
    ]

    operations = [
        migrations.AlterField(
            model_name='action',
            name='kind',
            field=models.CharField(choices=[('remove_review', 'Remove Review'), ('remove_comment', 'Remove Comment'), ('dismiss', 'Dismiss'), ('suspend', 'Suspend'), ('restore', 'Restore'), ('set_role', 'Set Role'), ('reset_link', 'Reset Link'), ('recover', 'Recover'), ('merge', 'Merge'), ('delete_film', 'Delete Film')], max_length=14),
        ),
    ]
