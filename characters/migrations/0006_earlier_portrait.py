from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0005_facts_portraits_and_deletion"),
    ]

    operations = [
        migrations.AddField(
            model_name="portrait",
            name="earlier",
            field=models.BinaryField(default=b""),
        ),
    ]
