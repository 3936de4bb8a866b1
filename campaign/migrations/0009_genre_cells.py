from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models.functions import JSONObject

COLUMNS = ("wounds", "wound_nights", "hp", "hp_nights")


def gather_cells(apps: Apps, schema_editor: object) -> None:
    apps.get_model("campaign", "Genre").objects.update(cells=JSONObject(**{name: name for name in COLUMNS}))


class Migration(migrations.Migration):
    dependencies = [("campaign", "0008_index_notes_as_they_read")]

    operations = [
        migrations.AddField("genre", "cells", models.JSONField(default=dict)),
        migrations.RunPython(gather_cells),
        *(migrations.RemoveField("genre", name) for name in COLUMNS),
    ]
