from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0006_earlier_portrait")]

    operations = [
        migrations.AddField(model_name="creature", name="read_by", field=models.IntegerField(default=0)),
        migrations.AddField(model_name="creature", name="edited", field=models.JSONField(default=list)),
    ]
