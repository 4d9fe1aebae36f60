from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0006_house_rules"),
        ("tournaments", "0009_house_rules"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="guest",
            name="one_guest_a_player",
        ),
        migrations.AddField(
            model_name="guest",
            name="has_moved_up_unseen",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="guest",
            name="pasted_answer",
            field=models.CharField(blank=True, max_length=8),
        ),
        migrations.AddField(
            model_name="guest",
            name="pasted_key",
            field=models.CharField(blank=True, max_length=180),
        ),
        migrations.AlterField(
            model_name="guest",
            name="reply",
            field=models.CharField(
                choices=[
                    ("yes", "Yes"),
                    ("maybe", "Maybe"),
                    ("no", "No"),
                    ("none", "No answer yet"),
                    ("reserve", "Reserve"),
                    ("removed", "Not on the list"),
                ],
                default="none",
                max_length=8,
            ),
        ),
        migrations.AddConstraint(
            model_name="guest",
            constraint=models.UniqueConstraint(
                condition=models.Q(("reply", "removed"), _negated=True),
                fields=("tournament", "player"),
                name="one_guest_a_player",
            ),
        ),
    ]
