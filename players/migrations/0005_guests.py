import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0004_uncounted_stacks"),
        ("tournaments", "0008_planned_nights"),
    ]

    operations = [
        migrations.CreateModel(
            name="Guest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "reply",
                    models.CharField(
                        choices=[
                            ("yes", "Yes"),
                            ("maybe", "Maybe"),
                            ("no", "No"),
                            ("none", "No answer yet"),
                            ("reserve", "Reserve"),
                        ],
                        default="none",
                        max_length=8,
                    ),
                ),
                ("turn", models.PositiveBigIntegerField(default=0)),
                ("is_mailed", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="invitations",
                        to="players.player",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("tournament", "player"), name="one_guest_a_player"
                    )
                ],
            },
        ),
    ]
