import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models

import tournaments.models.house


def fill_from_the_newest_tournament(apps: Apps, schema_editor: object) -> None:
    tournaments = apps.get_model("tournaments", "Tournament").objects
    if newest := tournaments.order_by("created_at", "pk").last():
        names = (
            *("time_zone", "currency", "locale", "chip_set", "club_name", "logo_id"),
            *("theme", "muted", "players_may_call", "keeps_cash_box"),
        )
        rules = newest.rules.filter(retired=False).order_by("number")
        apps.get_model("tournaments", "House").objects.create(
            rules=list(rules.values_list("number", "label", "text", "penalty")),
            **{name: getattr(newest, name) for name in names},
        )


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0005_seasons"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="rounds_coarsely",
            field=models.BooleanField(default=True),  # for the nights that are already stored
        ),
        migrations.AlterField(
            model_name="tournament",
            name="rounds_coarsely",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="House",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False),
                ),
                ("time_zone", models.CharField(max_length=64)),
                ("currency", models.CharField(max_length=3)),
                (
                    "locale",
                    models.CharField(
                        choices=[
                            ("en", "1,234.50"),
                            ("de", "1.234,50"),
                            ("fr", "1 234,50"),
                            ("de_CH", "1’234.50"),
                        ],
                        default="en",
                        max_length=16,
                    ),
                ),
                ("chip_set", models.JSONField(default=list)),
                ("rules", models.JSONField(default=tournaments.models.house.usual_rules)),
                ("club_name", models.CharField(blank=True, max_length=60)),
                (
                    "theme",
                    models.CharField(
                        choices=[
                            ("felt", "Felt"),
                            ("black", "Black"),
                            ("plum", "Plum"),
                            ("light", "Light"),
                        ],
                        default="felt",
                        max_length=16,
                    ),
                ),
                ("muted", models.JSONField(default=list)),
                ("players_may_call", models.BooleanField(default=True)),
                ("keeps_cash_box", models.BooleanField(default=False)),
                ("declined_zones", models.JSONField(default=list)),
                (
                    "logo",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.logo",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_house")
                ],
            },
        ),
        migrations.RunPython(fill_from_the_newest_tournament, migrations.RunPython.noop),
    ]
