from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0003_creature_hp_dice"),
    ]

    operations = [
        migrations.AddField(
            model_name="scar",
            name="source",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="scar",
            name="source_secret",
            field=models.BooleanField(default=False),
        ),
    ]
