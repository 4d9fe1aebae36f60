import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0007_table_screens"),
    ]

    operations = [
        migrations.AddField(
            model_name="league",
            name="expression",
            field=models.CharField(blank=True, max_length=400),
        ),
        migrations.AddField(
            model_name="league",
            name="least_nights",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="league",
            name="shows_profit",
            field=models.BooleanField(default=False),
        ),
        # The nights that are already stored carry nothing over until the host asks.
        migrations.AddField(
            model_name="tournament",
            name="carries",
            field=models.CharField(
                choices=[
                    ("nothing", "Nothing carries over to later nights"),
                    ("debts", "Debts carry over to later nights"),
                    ("everything", "All that is not ticked off carries over to later nights"),
                ],
                default="nothing",
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="carries",
            field=models.CharField(
                choices=[
                    ("nothing", "Nothing carries over to later nights"),
                    ("debts", "Debts carry over to later nights"),
                    ("everything", "All that is not ticked off carries over to later nights"),
                ],
                default="debts",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="early_bonus",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tournament",
            name="early_until",
            field=models.CharField(blank=True, max_length=5),
        ),
        migrations.AddField(
            model_name="tournament",
            name="fees_to_charity",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="from_pot",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tournament",
            name="guests_may_reply",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="is_final",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="planned_date",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="planned_time",
            field=models.TimeField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="season_amount",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tournament",
            name="venue",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AlterField(
            model_name="league",
            name="formula",
            field=models.CharField(
                choices=[
                    ("linear", "One for each player you outlast, and one for you"),
                    ("dr_neau", "Dr. Neau: by field and finish, less for rebuys"),
                    ("pokerstars", "PokerStars: the top 15%, by field and buy-in"),
                    ("table", "A table of my own"),
                    ("own", "A formula of my own"),
                ],
                default="linear",
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="season_cut",
            field=models.FloatField(default=0),
        ),
        migrations.CreateModel(
            name="Final",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("pot", models.PositiveBigIntegerField()),
                (
                    "league",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.league",
                    ),
                ),
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
    ]
