from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F


def mend_claims(apps: Apps, schema_editor: object) -> None:
    claims = apps.get_model("campaign", "Claim").objects
    # These may have come by a link that has since been replaced.
    claims.filter(seat__campaign__join_serial__gt=0).delete()
    # A request with no name was given that of the seat's own player.
    claims.filter(name=F("seat__name")).update(name="")


class Migration(migrations.Migration):
    dependencies = [("campaign", "0002_remove_entry_token")]

    operations = [migrations.RunPython(mend_claims, migrations.RunPython.noop)]
