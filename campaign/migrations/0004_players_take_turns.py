from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0003_unnamed_claims"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="players_take_turns",
            field=models.BooleanField(
                default=True,
                help_text="On their turn they can attack, heal a friend and end the turn. They type their own initiative.",
                verbose_name="players take their turns from their phones",
            ),
        ),
    ]
