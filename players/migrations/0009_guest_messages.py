import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0008_debts"),
        ("tournaments", "0010_debts"),
    ]

    operations = [
        migrations.CreateModel(
            name="GuestMessage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("typed_name", models.CharField(blank=True, max_length=60)),
                (
                    "says",
                    models.CharField(
                        choices=[
                            ("yes", "I’m coming"),
                            ("no", "I can’t come"),
                            ("here", "I’m here"),
                        ],
                        max_length=4,
                    ),
                ),
                (
                    "guest",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.guest",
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
                    models.CheckConstraint(
                        condition=models.Q(("guest", None), ("typed_name", ""), _connector="XOR"),
                        name="from_a_guest_or_a_name",
                    )
                ],
            },
        ),
    ]
