from django.db import migrations


class Migration(migrations.Migration):
    # That migration empties the undo stack, which names this column.
    dependencies = [("combat", "0003_work_out_from_the_log")]

    operations = [migrations.RenameField(model_name="encounter", old_name="beat", new_name="turn_version")]
