import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0004_uncounted_stacks"),
        ("tournaments", "0008_guests_and_seasons"),
    ]

    operations = [
        migrations.AddField(
            model_name="edition",
            name="points_error",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="bonus_chips",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="entry",
            name="own_stack",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="result",
            name="points",
            field=models.BigIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="Adjustment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("points", models.BigIntegerField()),
                ("reason", models.CharField(blank=True, max_length=100)),
                ("at", models.DateTimeField()),
                ("creation_key", models.CharField(max_length=64, unique=True)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.league",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="adjustments",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Bonus",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("chips", models.PositiveBigIntegerField()),
                ("reason", models.CharField(blank=True, max_length=100)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bonuses",
                        to="players.entry",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="DebtPayment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("origin_sequence", models.PositiveBigIntegerField()),
                ("sequence", models.PositiveBigIntegerField()),
                ("account", models.CharField(blank=True, max_length=8)),
                ("is_paid_out", models.BooleanField()),
                ("amount", models.PositiveBigIntegerField()),
                ("currency", models.CharField(max_length=3)),
                (
                    "method",
                    models.CharField(
                        choices=[
                            ("cash", "Cash"),
                            ("transfer", "Transfer"),
                            ("already", "Already"),
                            ("written_off", "Written Off"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "night",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.tournament",
                    ),
                ),
                (
                    "origin",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.tournament",
                    ),
                ),
                (
                    "payee",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="players.entry",
                    ),
                ),
                (
                    "payer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="players.entry",
                    ),
                ),
            ],
        ),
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
                            ("removed", "Not on the list"),
                        ],
                        default="none",
                        max_length=8,
                    ),
                ),
                ("turn", models.PositiveBigIntegerField(default=0)),
                ("stack", models.PositiveBigIntegerField(null=True)),
                ("is_mailed", models.BooleanField(default=False)),
                ("has_moved_up_unseen", models.BooleanField(default=False)),
                ("pasted_answer", models.CharField(blank=True, max_length=8)),
                ("pasted_key", models.CharField(blank=True, max_length=180)),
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
        ),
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
        ),
        migrations.CreateModel(
            name="Multiplier",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("times", models.PositiveIntegerField()),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.league",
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
        ),
        migrations.CreateModel(
            name="NonScorer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.league",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="OpenDebt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("account", models.CharField(blank=True, max_length=8)),
                ("amount", models.PositiveBigIntegerField()),
                (
                    "origin",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.tournament",
                    ),
                ),
                (
                    "payee",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.entry",
                    ),
                ),
                (
                    "payer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.entry",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="guest",
            constraint=models.UniqueConstraint(
                condition=models.Q(("reply", "removed"), _negated=True),
                fields=("tournament", "player"),
                name="one_guest_a_player",
            ),
        ),
        migrations.AddConstraint(
            model_name="guestmessage",
            constraint=models.CheckConstraint(
                condition=models.Q(("guest", None), ("typed_name", ""), _connector="XOR"),
                name="from_a_guest_or_a_name",
            ),
        ),
        migrations.AddConstraint(
            model_name="multiplier",
            constraint=models.UniqueConstraint(
                fields=("league", "tournament"), name="one_multiplier_a_night"
            ),
        ),
        migrations.AddConstraint(
            model_name="nonscorer",
            constraint=models.UniqueConstraint(
                fields=("league", "player"), name="one_non_scorer_a_player"
            ),
        ),
    ]
