from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0004_rename_beat"),
    ]

    operations = [
        migrations.AddField(
            model_name="combatant",
            name="group",
            field=models.IntegerField(null=True),
        ),
    ]
